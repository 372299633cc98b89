#pragma once

#include "core/workspace/data_api/calls.h"
#include "core/workspace/data_api/catalog_editor.h"
#include "core/workspace/data_api/volumes.h"

namespace flowbench {

/// A request to Unity Catalog, with the means to answer it. It lives only until its handler returns.
struct CatalogCall {
    enum class Kind { Catalog, Schema, Table, Volume };

    const ApiCall &request;
    const Sandbox &sandbox;
    const CatalogEditor &editor;
    CatalogFiles files{sandbox};
    Volumes volumes{sandbox};

    /// Returns the name in the request's path. Fails if the request tries to rename the object with `new_name`.
    [[nodiscard]] Result<CatalogName> nameInPath(Kind kind) const;
    [[nodiscard]] Result<CatalogName> nameInFields(const QStringList &fields) const;
    /// Returns `name` if such an object exists, and a `NotFound` error if not.
    [[nodiscard]] Result<CatalogName> existing(Kind kind, const Result<CatalogName> &name) const;
    [[nodiscard]] Result<CatalogName> existingInPath(Kind kind) const { return existing(kind, nameInPath(kind)); }
    /// Returns `name` if no such object exists, and a `Conflict` error if one does.
    [[nodiscard]] Result<CatalogName> unused(Kind kind, const Result<CatalogName> &name) const;

    /// Returns the requested page of the entries with these `names` in `parent`.
    [[nodiscard]] ApiResult page(const QString &field, const CatalogName &parent, const QStringList &names,
                                 const std::function<QJsonObject(const CatalogName &)> &entryFor) const;
};

/// Adds routes like "GET schemas/{full_name}".
class CatalogRoutes {
public:
    CatalogRoutes(Router &router, const CatalogEditor &editor) : m_router(router), m_editor(editor) {}

    void add(const QByteArray &route, ApiResult (*handler)(const CatalogCall &)) const;
    void addDeferred(QByteArray route, const std::function<void(const CatalogCall &, const ApiReply &)> &handler) const;

private:
    Router &m_router;
    CatalogEditor m_editor;
};

} // namespace flowbench
