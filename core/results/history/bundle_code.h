#pragma once

#include "core/results/history/kept_run.h"

namespace flowbench {

/// The synced files of a bundle, by path below its sync root. Scenarios and files of credentials are left out.
struct BundleCode {
    QString root;
    TextMap digests;
    QStringList textFiles; ///< The small text files, whose contents a kept run has.

    /// Reads `textFiles`, and returns them by their paths below `keptCodeFolder`. Blocks.
    [[nodiscard]] KeptFiles texts() const;
};

/// Reads only those of `files` that have changed since an earlier call for that root. Blocks.
[[nodiscard]] BundleCode readCode(const QString &root, const QStringList &files);

/// Returns a digest of the content, or of the size and time of a large file, whose reading would slow every run.
[[nodiscard]] QString digestOfFile(const QString &path);

} // namespace flowbench
