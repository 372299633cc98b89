#pragma once

#include "core/results/snapshots/journal.h"

namespace flowbench {

/// What a job has written by path: a Delta folder, a folder of Spark's part files, a Parquet file, or any other file.
struct PathData {
    QString format; ///< Spark's name for what reads its rows; empty for a file that counts by its content.
    QString place;  ///< Below the sandbox's data folder.
    FileSet files;

    [[nodiscard]] bool hasSameFiles(const PathData &other) const;
    [[nodiscard]] bool lacksFiles() const;
};

/// All in the volumes, DBFS and buckets of a snapshot, by the path that tasks know. It leaves out the folders of tables
/// and the books of streams. `folder` holds the snapshot's content. Blocks.
[[nodiscard]] QMap<QString, PathData> dataByPath(const QString &folder, const FileSet &files);

} // namespace flowbench
