#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QJsonObject>

namespace flowbench {

/// The lower-case parts of a name: a catalog, optionally a schema, and optionally a table or volume.
using CatalogName = QStringList;

/// The property in which a schema keeps its `storage_root`.
inline constexpr QStringView storageRootProperty = u"flowbench.storage_root";

/// A sandbox's catalogs in the shapes of the REST API. They come from the files in which the engine mirrors them
/// (CatalogFiles.scala) and from Delta's logs, so reading needs no Spark.
class CatalogFiles {
public:
    explicit CatalogFiles(Sandbox sandbox) : m_sandbox(std::move(sandbox)) {}

    [[nodiscard]] QStringList catalogs() const;
    [[nodiscard]] QStringList schemasIn(const QString &catalog) const;
    /// Returns the names of the schema's tables and views.
    [[nodiscard]] QStringList tablesIn(const CatalogName &schema) const;
    [[nodiscard]] bool hasSchema(const CatalogName &name) const { return schemasIn(name[0]).contains(name[1]); }
    /// Returns whether the schema has no table, view or function.
    [[nodiscard]] bool isEmpty(const CatalogName &schema) const;

    /// Returns the file in which the engine mirrors the table's entry. The file may not exist.
    [[nodiscard]] QString tableFile(const CatalogName &name) const { return fileFor(name, u".table"); }

    /// Returns the JSON fields that catalogs, schemas, tables and volumes share.
    [[nodiscard]] QJsonObject describe(const CatalogName &name, qint64 createdMs) const;
    [[nodiscard]] QJsonObject catalogJson(const CatalogName &name) const;
    [[nodiscard]] QJsonObject schemaJson(const CatalogName &name) const;
    [[nodiscard]] QJsonObject tableJson(const CatalogName &name) const;

    // Call these two only while Spark does not have the sandbox open. Spark reads the files once, on opening it.
    [[nodiscard]] Result<> writeSchema(const CatalogName &name, const QString &comment,
                                       const TextMap &properties) const;
    [[nodiscard]] Result<> removeEmptySchema(const CatalogName &name) const;

private:
    [[nodiscard]] QString fileFor(const CatalogName &name, QStringView suffix = {}) const;
    /// Returns the schemas that Spark will create when it opens the sandbox.
    [[nodiscard]] QList<CatalogName> declaredSchemas() const;

    Sandbox m_sandbox;
};

/// Returns the name in lower case. Fails unless it has `length` parts, each valid in Unity Catalog.
[[nodiscard]] Result<CatalogName> checkedName(const QStringList &parts, qsizetype length);

} // namespace flowbench
