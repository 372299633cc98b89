#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QHash>
#include <QJsonObject>

namespace flowbench {

/// Saved queries, alerts and warehouses. A sandbox sees its own first, and then those of the persistent sandbox.
class SqlStore {
public:
    enum class Kind { Query, Alert, Warehouse };

    /// Stores and returns the object, with a new id if it has none. Replaces any object with the same id.
    QJsonObject put(Kind kind, QJsonObject object, const Sandbox &sandbox);
    [[nodiscard]] Result<QJsonObject> find(Kind kind, const QString &id, const Sandbox &sandbox) const;
    /// Returns the objects that the sandbox sees, keyed by id.
    [[nodiscard]] QMap<QString, QJsonObject> all(Kind kind, const Sandbox &sandbox) const;
    /// Fails unless the object belongs to `sandbox` itself.
    [[nodiscard]] Result<> remove(Kind kind, const QString &id, const Sandbox &sandbox);
    void removeSandbox(const QString &sandboxId) { m_objects.remove(sandboxId); }

private:
    QHash<QString, QMap<std::pair<Kind, QString>, QJsonObject>> m_objects;
};

} // namespace flowbench
