#pragma once

#include "core/workspace/data_api/catalog_files.h"

namespace flowbench {

class Compute;
class StatementsApi;

/// Changes a sandbox's catalog through Spark. Schema changes in the persistent sandbox do not start Spark: until Spark
/// has opened that sandbox, they edit the catalog files that it will read.
class CatalogEditor {
public:
    using Done = std::function<void(Result<>)>;

    CatalogEditor(Compute &compute, StatementsApi &statements) : m_compute(compute), m_statements(statements) {}

    void createCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// Drops the catalog with its schemas.
    void dropCatalog(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// Creates the schema and its catalog if needed, and sets exactly this comment and these properties.
    void setSchema(const Sandbox &sandbox, const CatalogName &name, const QString &comment, const TextMap &properties,
                   const Done &done) const;
    /// Drops the schema with its tables.
    void dropSchema(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;
    /// Drops a table or a view.
    void dropTable(const Sandbox &sandbox, const CatalogName &name, const Done &done) const;

private:
    [[nodiscard]] bool needsSpark(const Sandbox &sandbox) const;

    Compute &m_compute;
    StatementsApi &m_statements;
};

} // namespace flowbench
