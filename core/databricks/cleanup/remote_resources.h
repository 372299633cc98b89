#pragma once

#include "core/databricks/cleanup/ownership_tags.h"
#include "core/databricks/cleanup/sweep.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// A resource in a workspace that a run may have created.
struct RemoteResource {
    /// Listed in the order in which resources are removed.
    enum class Kind { Job, Pipeline, Alert, Folder, Schema };
    enum class OwnershipEvidence {
        OwnershipTags, ///< The tags show that it is the run's. They are read again just before deletion.
        Answer,        ///< This process created the resource and received its id.
        Emptiness      ///< A folder that never got its marker file. It is deleted only if it is empty.
    };

    Kind kind = Kind::Job;
    QString id; ///< For a folder this is its path, and for a schema its full name.
    QString name;
    OwnershipTags ownership;
    OwnershipEvidence proof = OwnershipEvidence::OwnershipTags;
    Leftover::CleanupOutcome cleanup = Leftover::CleanupOutcome::WouldBeRemoved;
    QString reason;

    [[nodiscard]] bool isDue() const { return cleanup == Leftover::CleanupOutcome::WouldBeRemoved; }
    [[nodiscard]] bool canRun() const { return kind == Kind::Job || kind == Kind::Pipeline; }
    [[nodiscard]] bool isKnownByName() const { return kind == Kind::Folder || kind == Kind::Schema; }
    void settle(Leftover::CleanupOutcome end, const QString &why = {});
};

[[nodiscard]] QString kindName(RemoteResource::Kind kind);
[[nodiscard]] std::optional<RemoteResource::Kind> kindForName(const QString &name);

/// The folder that holds a user's helper folders.
[[nodiscard]] QString helperFoldersOf(const QString &user);
[[nodiscard]] QString markerIn(const QString &folder);

/// The REST calls that find, stop and delete remote resources. Each blocks.
class RemoteResourceClient {
public:
    RemoteResourceClient(const Connection &connection, const std::stop_token &stop)
        : m_rest(connection, stop), m_stop(stop)
    {
    }

    [[nodiscard]] RestClient &rest() { return m_rest; }
    [[nodiscard]] const std::stop_token &stopToken() const { return m_stop; }

    /// Returns `NotFound` if it is gone. `ownership` is empty if it has a run's tags but not its name, as a clone does.
    [[nodiscard]] Result<RemoteResource> read(RemoteResource::Kind kind, const QString &id);
    /// Returns the resources with that name, whether or not they have ownership tags.
    [[nodiscard]] Result<QList<RemoteResource>> named(RemoteResource::Kind kind, const QString &name);
    /// Returns all resources with ownership tags. Folders are limited to those of `user`, unless that is empty.
    [[nodiscard]] Result<QList<RemoteResource>> marked(RemoteResource::Kind kind, const QString &user);

    [[nodiscard]] Result<bool> isBusy(const RemoteResource &resource);
    /// Cancels a job's active runs or a pipeline's update. Returns false if nothing was running.
    [[nodiscard]] Result<bool> interrupt(const RemoteResource &resource);
    /// Deletes the resource without checking who owns it. It is no error if the resource is already gone.
    [[nodiscard]] Result<> remove(const RemoteResource &resource);

private:
    using Values = QList<QJsonValue>;

    [[nodiscard]] Result<Values> activeRuns(const QString &jobId);
    [[nodiscard]] Result<RemoteResource> readFolder(const QString &path);
    [[nodiscard]] Result<QList<RemoteResource>> readEach(RemoteResource::Kind kind, const QStringList &ids,
                                                         bool skipsRefused);
    [[nodiscard]] Result<QList<RemoteResource>> listed(RemoteResource::Kind kind, const QString &name);
    [[nodiscard]] Result<QStringList> foldersIn(const QString &path);
    [[nodiscard]] Result<QStringList> helperFolders(const QString &user);
    [[nodiscard]] Result<QStringList> scratchSchemas();

    RestClient m_rest;
    std::stop_token m_stop;
};

} // namespace flowbench
