#pragma once

#include "core/common/base/result.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QJsonObject>

namespace flowbench {

/// A catalog's name, then perhaps a schema's, then perhaps that of a table or volume. All in lower case.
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
    /// Views too.
    [[nodiscard]] QStringList tablesIn(const CatalogName &schema) const;
    [[nodiscard]] bool hasSchema(const CatalogName &name) const { return schemasIn(name[0]).contains(name[1]); }
    /// Without a table, view or function.
    [[nodiscard]] bool isEmpty(const CatalogName &schema) const;

    /// Where the engine mirrors the table's entry. It may not exist.
    [[nodiscard]] QString tableFile(const CatalogName &name) const { return fileFor(name, u".table"); }

    /// What every kind of entry has.
    [[nodiscard]] QJsonObject describe(const CatalogName &name, qint64 createdMs) const;
    [[nodiscard]] QJsonObject catalogJson(const CatalogName &name) const;
    [[nodiscard]] QJsonObject schemaJson(const CatalogName &name) const;
    [[nodiscard]] QJsonObject tableJson(const CatalogName &name) const;

    // Only while Spark does not have the sandbox open. It reads the files once, when it opens it.
    [[nodiscard]] Result<> writeSchema(const CatalogName &name, const QString &comment,
                                       const TextMap &properties) const;
    [[nodiscard]] Result<> removeEmptySchema(const CatalogName &name) const;

private:
    [[nodiscard]] QString fileFor(const CatalogName &name, QStringView suffix = {}) const;
    /// Those that Spark makes when it opens the sandbox.
    [[nodiscard]] QList<CatalogName> declaredSchemas() const;

    Sandbox m_sandbox;
};

/// A name with `length` parts, each as Unity Catalog allows it.
[[nodiscard]] Result<CatalogName> checkedName(const QStringList &parts, qsizetype length);

} // namespace flowbench
