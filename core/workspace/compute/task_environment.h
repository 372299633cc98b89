#pragma once

#include "core/workspace/sandbox/sandbox.h"

#include <QProcessEnvironment>

namespace flowbench {

// What a task gets of the machine and of the shell that started the workspace, which may have been any shell.

/// For interpreters and the engine: a short list of this process's variables, none of which holds a secret.
[[nodiscard]] QProcessEnvironment taskEnvironment();

/// For a task that may reach other machines.
[[nodiscard]] TextMap proxyVariables();

/// What `pip` in a shell cell and `dbt deps` get beyond that: the user's indexes, proxies and Git settings.
[[nodiscard]] TextMap installerVariables(const Sandbox &sandbox);

/// The folders that each job run has of its own, such as /tmp.
[[nodiscard]] QStringList privateFolders();
/// The folders that stay the machine's own, although they may lie in a private one.
[[nodiscard]] QStringList sharedFolders(const Sandbox &sandbox);
/// Tells both to the preloaded library.
[[nodiscard]] TextMap diskVariables(const Sandbox &sandbox, qint64 jobRunId);

} // namespace flowbench
