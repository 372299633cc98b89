#include "core/common/base/process_start.h"

#include "core/common/base/platform.h"

namespace flowbench {

Result<> startTied(QProcess &process, const Command &command)
{
    process.setWorkingDirectory(command.workingFolder);
    process.setProcessEnvironment(command.environment);
    platform::tieToThisThread(process);
    process.start(command.program, command.arguments);
    if (!process.waitForStarted(-1))
        return fail(Error::Kind::Unavailable,
                    Tr::tr("Cannot start %1: %2").arg(command.program, process.errorString()));
    return {};
}

} // namespace flowbench
