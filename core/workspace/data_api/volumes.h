#pragma once

#include "core/workspace/data_api/catalog_files.h"

namespace flowbench {

/// A sandbox's volumes. One exists when its folder does. An external one is a link into the stand-in for cloud storage.
class Volumes {
public:
    explicit Volumes(Sandbox sandbox) : m_sandbox(std::move(sandbox)) {}

    /// In a catalog, those of its schemas that have volumes.
    [[nodiscard]] QStringList namesIn(const CatalogName &parent) const;
    /// Of a catalog or schema. For a volume, that itself.
    [[nodiscard]] QList<CatalogName> allIn(const CatalogName &name) const;
    [[nodiscard]] QJsonObject json(const CatalogName &name) const;
    /// Where tasks find a URI such as `s3://bucket/folder`.
    [[nodiscard]] Result<QString> folderOfLocation(const QString &uri) const;

    /// `linkedTo` is empty unless it is external.
    [[nodiscard]] Result<> create(const CatalogName &name, const QString &linkedTo) const;
    [[nodiscard]] Result<> setComment(const CatalogName &name, const QString &comment) const;
    /// Each of allIn(), with its files unless it is external.
    [[nodiscard]] Result<> remove(const CatalogName &name) const;

private:
    [[nodiscard]] Result<QString> folderOf(const CatalogName &parent) const;
    [[nodiscard]] QString detailsFile(const CatalogName &name) const;

    Sandbox m_sandbox;
};

} // namespace flowbench
