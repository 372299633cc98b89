#include "core/base/process.h"

#include "core/base/platform.h"

namespace flowbench {
namespace {

constexpr qsizetype keptOutputBytes = qsizetype(64) * 1024;

} // namespace

Result<CommandResult> runCommand(const Command &command, const std::stop_token &stop)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setWorkingDirectory(command.workingFolder);
    process.setProcessEnvironment(command.environment);
    platform::tieToThisThread(process);
    process.start(command.program, command.arguments);
    if (!process.waitForStarted(-1))
        return fail(Error::Kind::Unavailable,
                    Tr::tr("Cannot start %1: %2").arg(command.program, process.errorString()));

    const qint64 leader = process.processId();
    const std::stop_callback onStop(stop, [leader] { killProcessGroup(leader); });
    QByteArray output;
    const auto take = [&](const QByteArray &bytes) {
        output = (output + bytes).right(keptOutputBytes);
        if (const QByteArray line = bytes.trimmed(); command.onLine && !line.isEmpty())
            command.onLine(QString::fromUtf8(line));
    };
    while (process.waitForReadyRead(-1)) {
        while (process.canReadLine() || process.bytesAvailable() > keptOutputBytes)
            take(process.readLine());
    }
    process.waitForFinished(-1);
    take(process.readAll());
    killProcessGroup(leader);

    if (stop.stop_requested())
        return cancelled();
    return CommandResult{process.exitStatus() == QProcess::CrashExit ? -1 : process.exitCode(),
                         QString::fromUtf8(output)};
}

Result<QString> runChecked(const Command &command, const QString &failure, const std::stop_token &stop)
{
    const Result<CommandResult> result = runCommand(command, stop);
    if (!result)
        return fail(result.error());
    if (result->exitCode != 0)
        return fail(Error::Kind::Unavailable, failure + u'\n' + result->output.trimmed());
    return result->output;
}

} // namespace flowbench
