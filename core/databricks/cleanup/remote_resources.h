#pragma once

#include "core/databricks/cleanup/ownership_tags.h"
#include "core/databricks/cleanup/sweep.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Something in a workspace that a run may have created.
struct RemoteResource {
    /// In the order in which they are removed.
    enum class Kind { Job, Pipeline, Alert, Folder, Schema };
    enum class Proof {
        OwnershipTags, ///< They are read again just before it is deleted.
        Answer,        ///< This process was given its id when it created it.
        Emptiness      ///< A folder that never got its marker, and goes only if it holds nothing.
    };

    Kind kind = Kind::Job;
    QString id; ///< A folder's or schema's is its full name.
    QString name;
    OwnershipTags ownership;
    Proof proof = Proof::OwnershipTags;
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

/// The calls that find, stop and delete things. Each blocks.
class RemoteResourceClient {
public:
    RemoteResourceClient(const Connection &connection, const std::stop_token &stop)
        : m_rest(connection, stop), m_stop(stop)
    {
    }

    [[nodiscard]] RestClient &rest() { return m_rest; }
    [[nodiscard]] const std::stop_token &stopToken() const { return m_stop; }

    /// `NotFound` when it is gone. One that has the tags of a run but not its name, such as a clone, has no marks.
    [[nodiscard]] Result<RemoteResource> read(RemoteResource::Kind kind, const QString &id);
    /// With or without marks.
    [[nodiscard]] Result<QList<RemoteResource>> named(RemoteResource::Kind kind, const QString &name);
    /// All that have marks. Folders are those of `user` or, without one, of everyone.
    [[nodiscard]] Result<QList<RemoteResource>> marked(RemoteResource::Kind kind, const QString &user);

    [[nodiscard]] Result<bool> isBusy(const RemoteResource &resource);
    /// Asks its runs or its update to end. False when there are none.
    [[nodiscard]] Result<bool> interrupt(const RemoteResource &resource);
    /// Checks nothing. One that is gone already is no error.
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
