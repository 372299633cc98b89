#pragma once

#include "core/databricks/cleanup/ownership_tags.h"
#include "core/databricks/cleanup/sweep.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Something in a workspace that a run may have created.
struct Thing {
    /// In the order in which they are removed.
    enum class Kind { Job, Pipeline, Alert, Folder, Schema };
    enum class Proof {
        Marks,    ///< They are read again just before it is deleted.
        Answer,   ///< This process was given its id when it created it.
        Emptiness ///< A folder that never got its marker, and goes only if it holds nothing.
    };

    Kind kind = Kind::Job;
    QString id; ///< A folder's or schema's is its full name.
    QString name;
    Marks marks;
    Proof proof = Proof::Marks;
    Leftover::Fate fate = Leftover::Fate::WouldBeRemoved;
    QString reason;

    [[nodiscard]] bool isDue() const { return fate == Leftover::Fate::WouldBeRemoved; }
    [[nodiscard]] bool canRun() const { return kind == Kind::Job || kind == Kind::Pipeline; }
    [[nodiscard]] bool isKnownByName() const { return kind == Kind::Folder || kind == Kind::Schema; }
    void settle(Leftover::Fate end, const QString &why = {});
};

[[nodiscard]] QString kindName(Thing::Kind kind);
[[nodiscard]] std::optional<Thing::Kind> kindForName(const QString &name);

/// The folder that holds a user's helper folders.
[[nodiscard]] QString helperFoldersOf(const QString &user);
[[nodiscard]] QString markerIn(const QString &folder);

/// The calls that find, stop and delete things. Each blocks.
class ThingCalls {
public:
    ThingCalls(const Connection &connection, const std::stop_token &stop) : m_rest(connection, stop), m_stop(stop) {}

    [[nodiscard]] RestClient &rest() { return m_rest; }
    [[nodiscard]] const std::stop_token &stopToken() const { return m_stop; }

    [[nodiscard]] Result<QString> currentUser();
    /// `NotFound` when it is gone. One that has the tags of a run but not its name, such as a clone, has no marks.
    [[nodiscard]] Result<Thing> read(Thing::Kind kind, const QString &id);
    /// With or without marks.
    [[nodiscard]] Result<QList<Thing>> named(Thing::Kind kind, const QString &name);
    /// All that have marks. Folders are those of `user` or, without one, of everyone.
    [[nodiscard]] Result<QList<Thing>> marked(Thing::Kind kind, const QString &user);

    [[nodiscard]] Result<bool> isBusy(const Thing &thing);
    /// Asks its runs or its update to end. False when there are none.
    [[nodiscard]] Result<bool> interrupt(const Thing &thing);
    /// Checks nothing. One that is gone already is no error.
    [[nodiscard]] Result<> remove(const Thing &thing);

private:
    using Values = QList<QJsonValue>;

    [[nodiscard]] Result<Values> allPages(const QString &path, TextMap query, QStringView key);
    [[nodiscard]] Result<Values> activeRuns(const QString &jobId);
    [[nodiscard]] Result<Thing> readFolder(const QString &path);
    [[nodiscard]] Result<QList<Thing>> readEach(Thing::Kind kind, const QStringList &ids, bool skipsRefused);
    [[nodiscard]] Result<QList<Thing>> listed(Thing::Kind kind, const QString &name);
    [[nodiscard]] Result<QStringList> foldersIn(const QString &path);
    [[nodiscard]] Result<QStringList> helperFolders(const QString &user);
    [[nodiscard]] Result<QStringList> scratchSchemas();

    RestClient m_rest;
    std::stop_token m_stop;
};

} // namespace flowbench
