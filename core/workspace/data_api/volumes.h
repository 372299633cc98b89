#pragma once

#include "core/workspace/data_api/catalog_files.h"

namespace flowbench {

/// A sandbox's volumes. A volume exists if its folder does. An external volume links into the imitated cloud storage.
class Volumes {
public:
    explicit Volumes(Sandbox sandbox) : m_sandbox(std::move(sandbox)) {}

    /// Returns the volumes of a schema or, for a catalog, its schemas that have volumes.
    [[nodiscard]] QStringList namesIn(const CatalogName &parent) const;
    /// Returns all volumes in a catalog or schema. For a volume's name, returns that name.
    [[nodiscard]] QList<CatalogName> allIn(const CatalogName &name) const;
    [[nodiscard]] QJsonObject json(const CatalogName &name) const;
    /// Returns the real folder behind a URI such as `s3://bucket/folder`.
    [[nodiscard]] Result<QString> folderOfLocation(const QString &uri) const;

    /// `linkedTo` is the folder that an external volume links to, and is empty for a managed volume.
    [[nodiscard]] Result<> create(const CatalogName &name, const QString &linkedTo) const;
    [[nodiscard]] Result<> setComment(const CatalogName &name, const QString &comment) const;
    /// Removes each volume of allIn(name) with its files. An external volume's files are kept.
    [[nodiscard]] Result<> remove(const CatalogName &name) const;

private:
    [[nodiscard]] Result<QString> folderOf(const CatalogName &parent) const;
    [[nodiscard]] QString detailsFile(const CatalogName &name) const;

    Sandbox m_sandbox;
};

} // namespace flowbench
