#pragma once

#include "core/databricks/cleanup/remote_resources.h"

#include <QFile>

namespace flowbench {

/// A local file that lists what one run has asked a workspace to create. The process that has it open holds its lock,
/// which the operating system releases however the process ends.
class Ledger {
public:
    struct Entry {
        RemoteResource::Kind kind = RemoteResource::Kind::Job;
        QString name;
        QString id;         ///< Empty until the workspace has returned the id.
        int unanswered = 0; ///< The number of requests that may have created a resource whose id is unknown.
        QDateTime askedAt;
        bool isGone = false;
    };

    [[nodiscard]] static Result<std::unique_ptr<Ledger>> create(const Connection &connection,
                                                                const OwnershipTags &ownership);
    /// Opens the ledgers of that workspace that this version can read. It does not wait for locks.
    [[nodiscard]] static std::vector<std::unique_ptr<Ledger>> openAll(const Connection &connection);

    [[nodiscard]] const OwnershipTags &ownership() const { return m_ownership; }
    /// Returns the entries that are not marked as gone.
    [[nodiscard]] QList<Entry> entries() const;
    /// Returns whether someone else holds the lock, in which case the ledger must not be written to.
    [[nodiscard]] bool isInUse() const { return m_isInUse; }
    [[nodiscard]] bool isKept() const { return m_isKept; }

    /// Adds the entry, or replaces the one with the same name. Returns once it is synced to disk.
    [[nodiscard]] Result<> write(const Entry &entry);
    [[nodiscard]] Result<> markKept();
    /// Deletes the file if it has no entries. Nothing may be written after that.
    void discardIfEmpty();

private:
    [[nodiscard]] bool load(const Connection &connection);
    [[nodiscard]] Result<> append(const QJsonObject &line);
    [[nodiscard]] tl::unexpected<Error> writeError() const;

    QFile m_file;
    OwnershipTags m_ownership;
    QMap<QString, Entry> m_entries;
    bool m_isInUse = false;
    bool m_isKept = false;
};

} // namespace flowbench
