#pragma once

#include "core/common/base/secret_text.h"
#include "core/results/snapshots/journal.h"

#include <QHash>
#include <QSet>

namespace flowbench {

/// Returns the file in which a task's processes list the real paths that they write, one on each line.
[[nodiscard]] QString touchLogFile(const QString &dataFolder, const QString &task);

/// Keeps snapshots of a sandbox's data folder. A file is stored once for as long as it does not change. Every call
/// blocks, and they must not overlap.
class SnapshotRecorder {
public:
    /// `present` lists the files of the last snapshot in `folder`, which have just been restored to `dataFolder`.
    SnapshotRecorder(QString dataFolder, QString folder, const FileSet &present = {});

    /// Takes a snapshot. Ending a step also ends its unfinished tasks. A file that contains one of `secrets` is not
    /// stored. After a failure nothing more is stored, and every call returns that error.
    [[nodiscard]] Result<> take(Snapshot::Moment moment, int step, const QString &task, const SecretRedactor &secrets);

private:
    struct Stamp {
        qint64 size = -1;
        qint64 modifiedNs = 0;
        qint64 changedNs = 0; ///< 0 for a hard-linked file, since linking changes the ctime.
        quint64 inode = 0;

        bool operator==(const Stamp &) const = default;
    };
    struct Scan;
    /// A file or folder as it was in the last snapshot.
    struct Known {
        StoredFile file;
        Stamp stamp; ///< Unset if the file changed so recently that it could change again with the same stamp.
        bool isLinked = false;
        quint64 lastSeen = 0; ///< The number of the last scan that found it.
    };

    /// `name` is relative to the open directory descriptor `parent`.
    [[nodiscard]] static Stamp stampOf(int parent, const char *name, bool isLinked);
    [[nodiscard]] Result<> append(Snapshot snapshot, const SecretRedactor &secrets);
    [[nodiscard]] Result<> scanFolder(const QString &path, Scan &scan);
    [[nodiscard]] Result<> scanFile(const QString &path, int parent, const char *name, Scan &scan);
    [[nodiscard]] Result<QString> store(const QString &path, const Scan &scan);
    [[nodiscard]] QStringList takeTouched(const QString &task) const;

    QString m_dataFolder;
    QString m_folder;
    QHash<QString, Known> m_known;
    quint64 m_scans = 1;
    QSet<QString> m_runningTasks;
    Result<> m_state;
};

} // namespace flowbench
