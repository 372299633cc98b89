#include "core/common/runtime/python_helper.h"

#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/common/base/tools.h"
#include "core/common/runtime/runtime_files.h"

#include <QTemporaryDir>

namespace flowbench {

Result<QJsonValue> runPythonHelper(const QString &module, const QJsonValue &request, const std::stop_token &stop)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        return fail(Error::Kind::Io, folder.errorString());
    const QString question = folder.filePath(u"request.json"_s);
    const QString answer = folder.filePath(u"answer.json"_s);
    TRY(unpackRuntime());
    TRY(writeFile(question, compactJson(request)));
    const QString python = TRY(findPython());
    const QStringList arguments{u"-ES"_s, u"-Xutf8"_s, u"-m"_s, u"flowbench_runtime.helpers"_s,
                                module,   question,    answer};
    TRY(runChecked({python, arguments, runtimeFolder() + u"/python"_s}, Tr::tr("Python could not read the files."),
                   stop));
    return readFile(answer).and_then(parseJson);
}

} // namespace flowbench
