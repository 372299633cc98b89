#pragma once

#include "core/run/deploy/deployment.h"

namespace flowbench {

class RestClient;

/// Returns the resource kinds that can be deployed. Schemas and volumes come first, since files may go into them.
[[nodiscard]] QStringList deployableKinds();
/// The id of a schema or volume, which is its full name; empty for other kinds.
[[nodiscard]] QString catalogName(const Resource &resource);
/// Whether deleting a resource of this kind also deletes tables or files.
[[nodiscard]] bool holdsData(const QString &kind);

/// The REST calls for each deployable kind. They block.
class ResourceCalls {
public:
    explicit ResourceCalls(RestClient &rest) : m_rest(rest) {}

    /// The settings as the workspace has them, or `NotFound`.
    [[nodiscard]] Result<QJsonObject> read(const QString &kind, const QString &id);
    /// Returns the new resource's id.
    [[nodiscard]] Result<QString> create(const Resource &resource);
    [[nodiscard]] Result<> update(const Resource &resource, const QString &id);
    /// `permissions` is as a bundle writes it.
    [[nodiscard]] Result<> setJobPermissions(const QString &id, const QJsonArray &permissions);
    /// Deletes the resource with its data. Succeeds if it is already gone.
    [[nodiscard]] Result<> remove(const QString &kind, const QString &id);

private:
    [[nodiscard]] Result<QJsonObject> readJob(const QString &id);

    RestClient &m_rest;
};

} // namespace flowbench
