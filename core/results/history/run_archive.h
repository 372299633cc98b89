#pragma once

#include "core/results/history/history.h"

namespace flowbench {

inline constexpr QStringView archiveSuffix = u".flowbench.tgz";

/// Writes a finished run as one file. Blocks.
[[nodiscard]] Result<> exportRun(History &history, const QString &reference, const QString &file, bool withData);

/// Imports an archive and returns the run's id. A run that is already in the history only gains the data that it lacks.
/// A rejected archive leaves nothing behind. Blocks.
[[nodiscard]] Result<QString> importRun(History &history, const QString &file);

/// Checks the file's suffix, and then whether it starts with the gzip signature. Blocks.
[[nodiscard]] bool looksLikeArchive(const QString &file);

} // namespace flowbench
