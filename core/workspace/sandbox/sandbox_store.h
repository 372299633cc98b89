#pragma once

#include "core/workspace/sandbox/sandbox.h"
#include "core/workspace/sandbox/staged_tree.h"

#include <QObject>
#include <QSet>

#include <functional>

namespace flowbench {

/// A snapshot of an earlier run, to start a sandbox's data with.
struct DataSource {
    QString folder;
    qsizetype snapshot = 0;
    QString place; ///< The destination, relative to the data folder. Empty for the data folder itself.
};

struct SandboxSetup {
    TextMap files; ///< Workspace path to local file.
    QList<DataSource> sources;
    QString snapshotFolder; ///< Where snapshots go, if set. The sandbox starts with the data of the last one there.
};

/// The sandboxes of one workspace, and their folders. No call blocks.
class SandboxStore : public QObject {
    Q_OBJECT

public:
    /// Nothing else may use `folder`. `isStrict` applies to the persistent sandbox.
    explicit SandboxStore(QString folder, bool isStrict = false);

    /// Assigns `draft` an id and folders, fills the folders, and passes the sandbox to `done`.
    void create(Sandbox draft, const SandboxSetup &setup, std::function<void(Result<Sandbox>)> done);
    /// Copies `files` (a path that tasks see, to a local file) and makes `folders`. Their volumes count as created.
    void add(const Sandbox &sandbox, const TextMap &files, const QStringList &folders,
             std::function<void(Result<>)> done);
    /// Marks the sandbox as not in use until the next add().
    void rest(const QString &id);
    [[nodiscard]] Result<Sandbox> sandboxForId(const QString &id) const;
    [[nodiscard]] Result<Sandbox> sandboxForToken(const QByteArray &token) const;
    /// Returns the persistent sandbox, where other clients' jobs run, and creates its folders if needed.
    [[nodiscard]] Result<Sandbox> persistentSandbox() const;
    /// Returns the persistent sandbox without creating its folders.
    [[nodiscard]] const Sandbox &unpreparedPersistentSandbox() const { return m_persistent; }
    [[nodiscard]] bool hasSandboxesInUse() const { return m_used.size() > m_resting.size(); }

    /// Deletes the sandbox. No task may still be running in it.
    void remove(const QString &id);

signals:
    void removed(const QString &id);

private:
    struct Entry {
        Sandbox sandbox;
        StagedTree tree{QString()};
    };

    [[nodiscard]] StagedTree takeTree(const Sandbox &sandbox);
    void removeFolder(const QString &folder);

    QString m_folder;
    Sandbox m_persistent;
    QHash<QString, Entry> m_used;
    QSet<QString> m_resting;
    QList<Entry> m_spare; ///< Oldest first.
};

} // namespace flowbench
