#include "core/common/base/process.h"

#include "core/common/base/platform.h"
#include "core/common/base/process_start.h"

namespace flowbench {
namespace {

constexpr qsizetype keptOutputBytes = qsizetype(64) * 1024;

} // namespace

Result<CommandResult> runCommand(const Command &command, const std::stop_token &stop)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    TRY(startTied(process, command));

    const qint64 leader = process.processId();
    const std::stop_callback onStop(stop, [leader] { platform::killProcessGroup(leader); });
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
    platform::killProcessGroup(leader);

    if (stop.stop_requested())
        return cancelled();
    return CommandResult{process.exitStatus() == QProcess::CrashExit ? -1 : process.exitCode(),
                         QString::fromUtf8(output)};
}

Result<QString> runChecked(const Command &command, const QString &failure, const std::stop_token &stop)
{
    const CommandResult result = TRY(runCommand(command, stop));
    if (result.exitCode != 0)
        return fail(Error::Kind::Unavailable, failure + u'\n' + result.output.trimmed());
    return result.output;
}

} // namespace flowbench
