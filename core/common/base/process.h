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
    ProgressSink onLine; ///< Each line of output, as it is printed.
};

struct CommandResult {
    int exitCode = 0;
    QString output; ///< The end of stdout and stderr, merged.
};

/// Blocks until the command ends. It leaves no child behind; a stop request ends it and gives `Cancelled`.
[[nodiscard]] Result<CommandResult> runCommand(const Command &command, const std::stop_token &stop = {});

/// Like runCommand(), but any exit code other than 0 is an `Unavailable` error: `failure`, then the output.
[[nodiscard]] Result<QString> runChecked(const Command &command, const QString &failure,
                                         const std::stop_token &stop = {});

} // namespace flowbench
