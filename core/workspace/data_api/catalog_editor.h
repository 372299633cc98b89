#pragma once

#include "core/workspace/data_api/catalog_files.h"

namespace flowbench {

class Compute;
class StatementsApi;

/// Changes a sandbox's catalog. Spark does it, but for schemas of the lasting sandbox it is not started: until it has
/// that open, the files that it will read are changed instead.
class CatalogEditor {
public:
    using Done = std::function<void(Result<>)>;

    CatalogEditor(Compute &compute, StatementsApi &statements) : m_compute(compute), m_statements(statements) {}

    void createCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// With its schemas.
    void dropCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// Creates it, and its catalog, or gives it exactly this comment and these properties.
    void setSchema(const Sandbox &sandbox, const CatalogName &name, const QString &comment, const TextMap &properties,
                   const Done &done) const;
    /// With its tables.
    void dropSchema(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// Or a view.
    void dropTable(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;

private:
    [[nodiscard]] bool needsSpark(const Sandbox &sandbox) const;

    Compute &m_compute;
    StatementsApi &m_statements;
};

} // namespace flowbench
