#pragma once

#include "core/results/snapshots/journal.h"

namespace flowbench {

/// What a job has written by path: a Delta folder, a folder of Spark's part files, a Parquet file, or any other file.
struct PathData {
    QString format; ///< The Spark format that reads its rows; empty for a file that is compared by content.
    QString place;  ///< The path below the sandbox's data folder.
    FileSet files;

    [[nodiscard]] bool hasSameFiles(const PathData &other) const;
    [[nodiscard]] bool lacksFiles() const;
};

/// Returns the data in a snapshot's volumes, DBFS and buckets, by the path that tasks use. It leaves out table folders,
/// and the checkpoints and metadata of streams. `folder` holds the snapshot's content. Blocks.
[[nodiscard]] QMap<QString, PathData> dataByPath(const QString &folder, const FileSet &files);

} // namespace flowbench
