#include "core/databricks/auth/private_command.h"

#include "core/common/base/platform.h"
#include "core/common/base/process_start.h"
#include "core/common/base/secret_text.h"

namespace flowbench {

Result<PrivateOutput> runPrivately(const Command &command, const QByteArray &input, const WaitLimits &patience,
                                   const std::stop_token &stop)
{
    constexpr qsizetype maxComplaintCharacters = 1000;
    QEventLoop loop;
    QProcess process;
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    TRY(startTied(process, command));
    process.write(input);
    process.closeWriteChannel();
    waitIn(loop, patience, stop);

    if (process.state() != QProcess::NotRunning) {
        platform::killProcessGroup(process.processId());
        process.waitForFinished();
        if (stop.stop_requested())
            return cancelled();
        return fail(Error::Kind::Unavailable, Tr::tr("%1 did not answer in time.").arg(command.program));
    }
    const QString complaint = withoutSecrets(QString::fromUtf8(process.readAllStandardError()), {});
    return PrivateOutput{process.exitStatus() == QProcess::CrashExit ? -1 : process.exitCode(),
                         process.readAllStandardOutput(), complaint.trimmed().right(maxComplaintCharacters)};
}

} // namespace flowbench
