#include "commands.h"
#include "core/common/base/installation.h"
#include "core/common/base/platform.h"
#include "terminal.h"

#include <QFile>

namespace flowbench::cli {

Exit openCommand(const Arguments &arguments)
{
    const QString path = arguments.operands.value(0);
    if (!path.isEmpty() && !QFile::exists(path))
        return reportError({Error::Kind::BadInput, Tr::tr("There is no file or folder '%1'.").arg(path)});
    const QString program = programPath(u"flowbench-gui"_s);
    if (!QFile::exists(program)) {
        return reportError({Error::Kind::Unavailable,
                            Tr::tr("The window is not installed. --help lists the commands that need none.")});
    }
    if (!platform::hasDisplay()) {
        return reportError({Error::Kind::Unavailable,
                            Tr::tr("There is no display for the window. --help lists the commands that need none.")});
    }
    platform::execProgram(program, arguments.operands);
    return reportError({Error::Kind::Unavailable, Tr::tr("Cannot start %1: %2").arg(program, qt_error_string())});
}

} // namespace flowbench::cli
