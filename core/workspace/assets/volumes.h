#pragma once

#include "core/workspace/assets/catalog_files.h"

namespace flowbench {

/// A sandbox's volumes. One exists when its folder does.
class Volumes {
public:
    explicit Volumes(Sandbox sandbox) : m_sandbox(std::move(sandbox)) {}

    [[nodiscard]] QStringList namesIn(const CatalogName &schema) const;
    [[nodiscard]] bool has(const CatalogName &name) const { return namesIn(name.first(2)).contains(name.last()); }
    [[nodiscard]] QJsonObject json(const CatalogName &name) const;

    /// Creates it unless it is there.
    [[nodiscard]] Result<> put(const CatalogName &name, const QString &comment) const;
    /// With its files, unless it is external.
    [[nodiscard]] Result<> remove(const CatalogName &name) const;

private:
    [[nodiscard]] Result<QString> folderOfSchema(const CatalogName &name) const;
    [[nodiscard]] QString detailsFile(const CatalogName &name) const;

    Sandbox m_sandbox;
};

} // namespace flowbench
