#pragma once

#include "core/common/base/result.h"

#include <QProcess>

#include <functional>
#include <stop_token>

namespace flowbench {

/// Receives a line that tells the user what slow work is doing. Called on the thread that does the work.
using ProgressSink = std::function<void(const QString &line)>;

struct Command {
    QString program;
    QStringList arguments;
    QString workingFolder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    ProgressSink onLine; ///< Called with each line of output as it is printed.
};

struct CommandResult {
    int exitCode = 0;
    QString output; ///< The tail of stdout and stderr, merged.
};

/// Blocks until the command ends, and leaves no child behind. A stop request kills it and fails with `Cancelled`.
[[nodiscard]] Result<CommandResult> runCommand(const Command &command, const std::stop_token &stop = {});

/// Like runCommand(), but a non-zero exit code is an `Unavailable` error whose message is `failure` plus the output.
[[nodiscard]] Result<QString> runChecked(const Command &command, const QString &failure,
                                         const std::stop_token &stop = {});

} // namespace flowbench
