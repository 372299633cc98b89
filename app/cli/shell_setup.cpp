#include "shell_setup.h"

#include "arguments.h"
#include "core/common/base/endpoint.h"
#include "core/common/base/files.h"
#include "core/common/base/folders.h"

#include <QFile>
#include <QRegularExpression>

namespace flowbench::cli {

QString shellWord(QString text)
{
    static const QRegularExpression plain(uR"(\A[A-Za-z0-9_@%+=:,./-]+\z)"_s);
    return text.contains(plain) ? text : u'\'' + text.replace(u'\'', uR"('\'')"_s) + u'\'';
}

Result<QString> writeStandIn()
{
    const QString folder = workspaceFolder() + u"/bin"_s;
    if (folder.contains(u':'))
        return badInput(Tr::tr("%1 cannot go on PATH, since it holds a colon.").arg(folder));
    const QString file = folder + u'/' + standInCommand.toString();
    const QString script = u"#!/bin/sh\nFLOWBENCH_HOME=%1 FLOWBENCH_CACHE=%2 exec %3 %4 \"$@\"\n"_s.arg(
        shellWord(homeFolder()), shellWord(cacheFolder()), shellWord(QCoreApplication::applicationFilePath()),
        standInCommand);
    TRY(writeFile(file, script.toUtf8()));
    if (!QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return fail(Error::Kind::Io, Tr::tr("Cannot make %1 executable.").arg(file));
    return folder;
}

} // namespace flowbench::cli
