#pragma once

#include "core/common/base/result.h"

namespace flowbench {

inline constexpr int journalFormatVersion = 1;

struct StoredFile {
    QString blob; ///< The name of the blob with its content. Empty for a folder, and for a withheld file.
    qint64 modifiedMs = 0;

    bool operator==(const StoredFile &) const = default;
};

/// Keyed by path below a sandbox's data folder. A folder's path ends with a slash.
using FileSet = QMap<QString, StoredFile>;

/// A sandbox's data at one moment, stored as the changes since the previous snapshot.
struct Snapshot {
    enum class Moment { TaskStart, TaskEnd, StepEnd, Restore };

    Moment moment = Moment::StepEnd;
    int step = 0; ///< The index of the scenario's step.
    QString task;
    FileSet changed;
    QStringList removed;
    QStringList touched; ///< At a task's end: the files and folders that it was seen to write or remove.
    QStringList undone;  ///< At a restore: the tasks whose work is rolled back.

    void applyTo(FileSet &files) const;
    void setChanges(const FileSet &before, const FileSet &after);
};

/// The snapshots of one run, oldest first. Their folder holds `journal.jsonl` and `blobs`.
struct Journal {
    QList<Snapshot> snapshots;

    /// Returns an empty journal if the folder has none. A truncated last line is ignored. Blocks.
    [[nodiscard]] static Result<Journal> read(const QString &folder);

    [[nodiscard]] FileSet filesAt(qsizetype index) const;
    [[nodiscard]] FileSet lastFiles() const { return filesAt(snapshots.size() - 1); }
    /// Returns the index of the step's last snapshot or, if `task` is given, of that task's end; -1 if there is none.
    [[nodiscard]] qsizetype endOf(int step, const QString &task = {}) const;
};

/// Blocks.
[[nodiscard]] Result<> appendSnapshots(const QString &folder, const QList<Snapshot> &snapshots);
[[nodiscard]] QString journalFile(const QString &folder);
[[nodiscard]] QString blobFile(const QString &folder, const QString &blob);

/// Returns whether the file's content was not stored because it held a secret.
[[nodiscard]] bool isWithheld(const QString &path, const StoredFile &file);
/// Returns whether Delta writes this file only once, in which case a hard link is as good as a copy.
[[nodiscard]] bool neverChanges(const QString &path);

} // namespace flowbench
