#pragma once

#include "core/results/snapshots/journal.h"

#include <stop_token>

namespace flowbench {

/// Makes `files`, whose content is in the snapshot folder `folder`, exist below `target`. Checkpoints and Delta logs
/// name their sandbox in full paths, so there `sandboxId` takes the place of the earlier one. Blocks.
[[nodiscard]] Result<> restoreFiles(const QString &folder, const FileSet &files, const QString &target,
                                    const QString &sandboxId, const std::stop_token &stop = {});

/// Starts the snapshot folder `target` with `journal`, whose content is in `source`. Blocks.
[[nodiscard]] Result<> copyJournal(const QString &source, const Journal &journal, const QString &target);

} // namespace flowbench
