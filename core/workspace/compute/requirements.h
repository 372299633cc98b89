#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

namespace flowbench {

/// Python packages to install, as a job or a notebook asks for them.
struct Requirements {
    QStringList lines;                ///< Of a requirements file. Their paths are those that tasks see.
    QStringList options;              ///< For `uv pip install`.
    QString folder = u"/Workspace"_s; ///< Where relative paths start.
    TextMap variables;                ///< The cluster's own, which may name an index or stand in a line as `${NAME}`.
};

/// The same, as uv can read them on this machine.
struct LocalRequirements {
    QStringList lines;
    QStringList constraints;
    QStringList wheelPackages; ///< Those whose wheel is a local file.
    bool hasFolders = false;
    bool hasEditables = false;
    /// Says what is asked for and what is in the files, but not where they are: each run stages its own.
    QByteArray identity;
};

/// Takes in the files of `-r` and `-c`. A file that is missing is `BadInput`. Blocks.
[[nodiscard]] Result<LocalRequirements> localRequirements(const Requirements &requirements, const Sandbox &sandbox);

/// The path under which a task's own code finds a file; empty for one that is somewhere else, such as in a bucket.
[[nodiscard]] QString seenPath(const QString &path);
/// The file on this machine for a library at such a path. It may not exist.
[[nodiscard]] QString libraryFile(const QString &seen, const Sandbox &sandbox);

} // namespace flowbench
