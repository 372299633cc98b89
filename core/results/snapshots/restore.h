#pragma once

#include "core/results/snapshots/journal.h"

#include <stop_token>

namespace flowbench {

/// Restores `files` from the snapshot folder `folder` into `target`. Checkpoints and Delta logs contain full paths with
/// their sandbox's id, which is replaced with `sandboxId`. Blocks.
[[nodiscard]] Result<> restoreFiles(const QString &folder, const FileSet &files, const QString &target,
                                    const QString &sandboxId, const std::stop_token &stop = {});

/// Creates the snapshot folder `target` with `journal`, and links its blobs from `source`. Blocks.
[[nodiscard]] Result<> copyJournal(const QString &source, const Journal &journal, const QString &target);

} // namespace flowbench
