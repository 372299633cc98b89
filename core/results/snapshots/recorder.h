#pragma once

#include "core/common/base/secret_text.h"
#include "core/results/snapshots/journal.h"

#include <QHash>
#include <QSet>

namespace flowbench {

/// Where the processes of a task list the real paths that they write, one on each line.
[[nodiscard]] QString touchLogFile(const QString &dataFolder, const QString &task);

/// Keeps snapshots of a sandbox's data folder. A file is stored once for as long as it does not change. Every call
/// blocks, and they must not overlap.
class SnapshotRecorder {
public:
    /// `present` is what `folder`'s journal ends with, and what has just been restored in `dataFolder`.
    SnapshotRecorder(QString dataFolder, QString folder, const FileSet &present = {});

    /// Ending a step ends its tasks that were cut off. A file that holds one of `secrets` is withheld.
    /// After a failure nothing more is kept, and every call gives that error.
    [[nodiscard]] Result<> take(Snapshot::Moment moment, int step, const QString &task, const SecretScrub &secrets);

private:
    struct Stamp {
        qint64 size = -1;
        qint64 modifiedNs = 0;
        qint64 changedNs = 0; ///< Left out where a hard link would change it.
        quint64 inode = 0;

        bool operator==(const Stamp &) const = default;
    };
    struct Scan;
    /// A file or folder as the last snapshot has it.
    struct Known {
        StoredFile file;
        Stamp stamp; ///< Unset while it may change without showing.
        bool isLinked = false;
        quint64 lastSeen = 0; ///< The number of a scan.
    };

    /// `name` starts at the open folder `parent`.
    [[nodiscard]] static Stamp stampOf(int parent, const char *name, bool isLinked);
    [[nodiscard]] Result<> append(Snapshot snapshot, const SecretScrub &secrets);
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
