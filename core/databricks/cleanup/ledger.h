#pragma once

#include "core/databricks/cleanup/remote_resources.h"

#include <QFile>

namespace flowbench {

/// One run's list, on this machine, of what it has asked a workspace to create. Whoever has it open holds its lock,
/// which the system lets go of however the process ends.
class Ledger {
public:
    struct Entry {
        RemoteResource::Kind kind = RemoteResource::Kind::Job;
        QString name;
        QString id;         ///< Empty until the workspace has told it.
        int unanswered = 0; ///< Requests that may have created something whose id is not known.
        QDateTime askedAt;
        bool isGone = false;
    };

    [[nodiscard]] static Result<std::unique_ptr<Ledger>> create(const Connection &connection,
                                                                const OwnershipTags &ownership);
    /// Those for that workspace that this version can read. Waits for no lock.
    [[nodiscard]] static std::vector<std::unique_ptr<Ledger>> openAll(const Connection &connection);

    [[nodiscard]] const OwnershipTags &ownership() const { return m_ownership; }
    /// Without those that are gone.
    [[nodiscard]] QList<Entry> entries() const;
    /// Someone else holds its lock, so it must not be written to.
    [[nodiscard]] bool isInUse() const { return m_isInUse; }
    [[nodiscard]] bool isKept() const { return m_isKept; }

    /// Adds it, or replaces the one of that name. Returns once it is on the disk.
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
