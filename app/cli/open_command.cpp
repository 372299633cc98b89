#include "commands.h"
#include "terminal.h"

#include <QFile>

#include <unistd.h>

namespace flowbench::cli {

Exit openCommand(const Arguments &arguments)
{
    const QString path = arguments.operands.value(0);
    if (!path.isEmpty() && !QFile::exists(path))
        return reportError({Error::Kind::BadInput, Tr::tr("There is no file or folder '%1'.").arg(path)});
    const auto isSet = [](const char *name) { return !qEnvironmentVariableIsEmpty(name); };
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") && !isSet("QT_QPA_PLATFORM")) {
        return reportError({Error::Kind::Unavailable,
                            Tr::tr("There is no display for the window. --help lists the commands that need none.")});
    }
    const QString program = QCoreApplication::applicationDirPath() + u"/flowbench-gui"_s;
    const QByteArray name = QFile::encodeName(program);
    const QByteArray operand = QFile::encodeName(path);
    ::execl(name.constData(), name.constData(), path.isEmpty() ? nullptr : operand.constData(), nullptr);
    return reportError({Error::Kind::Unavailable, Tr::tr("Cannot start %1: %2").arg(program, qt_error_string())});
}

} // namespace flowbench::cli
