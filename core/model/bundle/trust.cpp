#include "core/model/bundle/trust.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/json.h"

#include <QFileInfo>
#include <QJsonObject>

namespace flowbench {
namespace {

constexpr int trustFormatVersion = 1;

QString trustFile()
{
    return homeFolder() + u"/trust.json"_s;
}

QJsonObject answers()
{
    return readFile(trustFile()).and_then(parseJson).value_or(QJsonValue()).toObject().value(u"folders").toObject();
}

} // namespace

std::optional<bool> rememberedTrust(const QString &folder)
{
    const QJsonValue answer = answers().value(QFileInfo(folder).canonicalFilePath());
    return answer.isBool() ? std::optional(answer.toBool()) : std::nullopt;
}

Result<> rememberTrust(const QString &folder, bool isTrusted)
{
    QJsonObject folders = answers();
    folders.insert(QFileInfo(folder).canonicalFilePath(), isTrusted);
    return writeFile(trustFile(),
                     compactJson(QJsonObject{{u"flowbench"_s, trustFormatVersion}, {u"folders"_s, folders}}),
                     FileAccess::OwnerOnly);
}

} // namespace flowbench
