#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QHash>
#include <QJsonObject>

namespace flowbench {

/// Saved queries, alerts and warehouses. A sandbox sees its own, and then those of the lasting one.
class SqlStore {
public:
    enum class Kind { Query, Alert, Warehouse };

    /// Gives it an id unless it has one, and then replaces the one of that id.
    QJsonObject put(Kind kind, QJsonObject object, const Sandbox &sandbox);
    [[nodiscard]] Result<QJsonObject> find(Kind kind, const QString &id, const Sandbox &sandbox) const;
    /// By id.
    [[nodiscard]] QMap<QString, QJsonObject> all(Kind kind, const Sandbox &sandbox) const;
    /// Only one of the sandbox's own.
    [[nodiscard]] Result<> remove(Kind kind, const QString &id, const Sandbox &sandbox);
    void removeSandbox(const QString &sandboxId) { m_objects.remove(sandboxId); }

private:
    QHash<QString, QMap<std::pair<Kind, QString>, QJsonObject>> m_objects;
};

} // namespace flowbench
