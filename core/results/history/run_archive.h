#pragma once

#include "core/results/history/history.h"

namespace flowbench {

inline constexpr QStringView archiveSuffix = u".flowbench.tgz";

/// Writes a finished run as one file. Blocks.
[[nodiscard]] Result<> exportRun(History &history, const QString &reference, const QString &file, bool withData);

/// Gives the run's id. A run that the history has already only gains the data that it lacks. When the archive is
/// refused, nothing of it is left. Blocks.
[[nodiscard]] Result<QString> importRun(History &history, const QString &file);

/// Judges by the first bytes. Blocks.
[[nodiscard]] bool looksLikeArchive(const QString &file);

} // namespace flowbench
