#pragma once

#include "core/workspace/sandbox/sandbox.h"

#include <QProcessEnvironment>

namespace flowbench {

// What a task inherits from the machine and from the shell that started the workspace, which could be any shell.

/// Returns the environment of interpreters and the engine. It inherits only a few variables, none with a secret.
[[nodiscard]] QProcessEnvironment taskEnvironment();

/// Returns this process's proxy variables, for a task that may use the network.
[[nodiscard]] TextMap proxyVariables();

/// Returns the extra variables for `pip` in a shell cell and `dbt deps`: the user's indexes, proxies and Git settings.
[[nodiscard]] TextMap installerVariables(const Sandbox &sandbox);

/// Returns the folders of which each job run has a private version, such as /tmp.
[[nodiscard]] QStringList privateFolders();
/// Returns the folders that tasks share with the machine, even if they lie inside a private folder.
[[nodiscard]] QStringList sharedFolders(const Sandbox &sandbox);
/// Returns the variables that pass the private and shared folders to the preloaded library.
[[nodiscard]] TextMap diskVariables(const Sandbox &sandbox, qint64 jobRunId);

} // namespace flowbench
