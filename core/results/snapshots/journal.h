#pragma once

#include "core/common/base/result.h"

namespace flowbench {

inline constexpr int journalFormatVersion = 1;

struct StoredFile {
    QString blob; ///< The name of its content. Empty for a folder, and for a file that was withheld.
    qint64 modifiedMs = 0;

    bool operator==(const StoredFile &) const = default;
};

/// By path below a sandbox's data folder. That of a folder ends with a slash.
using FileSet = QMap<QString, StoredFile>;

/// A sandbox's data at one moment, as what has changed since the snapshot before.
struct Snapshot {
    enum class Moment { TaskStart, TaskEnd, StepEnd, Restore };

    Moment moment = Moment::StepEnd;
    int step = 0; ///< Which of the scenario's runs.
    QString task;
    FileSet changed;
    QStringList removed;
    QStringList touched; ///< At a task's end: the files and folders that it was seen to write or remove.
    QStringList undone;  ///< At a restore: the tasks whose work it takes back.

    void applyTo(FileSet &files) const;
    void setChanges(const FileSet &before, const FileSet &after);
};

/// The snapshots of one run, oldest first. Their folder holds `journal.jsonl` and `blobs`.
struct Journal {
    QList<Snapshot> snapshots;

    /// Empty when the folder has none. A last line that was cut short is left out. Blocks.
    [[nodiscard]] static Result<Journal> read(const QString &folder);

    [[nodiscard]] FileSet filesAt(qsizetype index) const;
    [[nodiscard]] FileSet lastFiles() const { return filesAt(snapshots.size() - 1); }
    /// The last snapshot of that step or, if one is named, of that task's end in it; -1 when there is none.
    [[nodiscard]] qsizetype endOf(int step, const QString &task = {}) const;
};

/// Blocks.
[[nodiscard]] Result<> appendSnapshots(const QString &folder, const QList<Snapshot> &snapshots);
[[nodiscard]] QString journalFile(const QString &folder);
[[nodiscard]] QString blobFile(const QString &folder, const QString &blob);

/// It held a secret, so its content was not kept.
[[nodiscard]] bool isWithheld(const QString &path, const StoredFile &file);
/// Delta writes such a file once, so a hard link is as good as a copy.
[[nodiscard]] bool neverChanges(const QString &path);

} // namespace flowbench
