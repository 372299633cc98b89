#pragma once

#include "core/common/database/database.h"

#include <QJsonObject>

namespace flowbench {

/// What a workspace keeps across restarts, in a file that only its user can read.
class StateStore {
public:
    /// Objects of this kind are stored encrypted.
    static constexpr QStringView secretScopeKind = u"secret_scope";

    [[nodiscard]] static Result<StateStore> open(const QString &folder);

    /// Replaces the object of that kind and id.
    [[nodiscard]] Result<> put(const QString &kind, const QString &id, const QJsonObject &object);
    [[nodiscard]] Result<> remove(const QString &kind, const QString &id);
    /// Returns an empty object if there is none.
    [[nodiscard]] QJsonObject find(const QString &kind, const QString &id) const;
    /// Returns all objects of that kind, keyed by id.
    [[nodiscard]] QMap<QString, QJsonObject> all(const QString &kind) const;

    /// Returns the database, for storing runs. They have tables of their own because there are many.
    [[nodiscard]] Database &database() const { return *m_database; }

private:
    explicit StateStore(std::shared_ptr<Database> database) : m_database(std::move(database)) {}

    std::shared_ptr<Database> m_database;
};

} // namespace flowbench
