#pragma once

#include "core/run/client/connection.h"

#include <QJsonObject>

#include <chrono>

namespace flowbench {

/// Identifies a run. It goes into the names and tags of the run's resources, with the CI link from the environment.
struct CopyLabel {
    QString runId; ///< The run's id in the history.
    QString owner; ///< The user's name in the workspace.
    QString scenario;
    QString commit;
    std::chrono::seconds lifetime = std::chrono::days(3);
};

/// Creates and owns one run's resources in a real workspace. Each is recorded in the ledger before it is requested, so
/// a crash or a lost response cannot leak or duplicate it. Calls block; use it on the thread that created it.
class RunResources {
public:
    RunResources(Connection connection, CopyLabel label, const std::stop_token &stop);
    /// Calls removeAll(), unless that or keepAll() was already called.
    ~RunResources();

    /// The names that createSchema() and createHelperFolder() will use.
    [[nodiscard]] static QString schemaName(const QString &catalog, const CopyLabel &label);
    [[nodiscard]] static QString helperFolder(const CopyLabel &label);

    [[nodiscard]] Result<> createSchema(const QString &catalog);
    [[nodiscard]] Result<> createHelperFolder();
    /// Creates a resource and returns its id. `kind` is `jobs`, `pipelines` or `alerts`.
    [[nodiscard]] Result<QString> create(const QString &kind, const QJsonObject &settings);
    /// Replaces the settings of a job made by create(). The job keeps its name and ownership tags.
    [[nodiscard]] Result<> resetJob(qint64 jobId, const QJsonObject &settings);
    /// Returns warnings about the user's tags that were dropped to make room for the ownership tags.
    [[nodiscard]] QStringList warnings() const;

    /// Cancels what is still running and deletes all resources, even after a stop request. Returns a message for each
    /// resource that remains.
    [[nodiscard]] QStringList removeAll();
    /// Leaves the resources in the workspace until they expire. Returns a message that says so.
    [[nodiscard]] QString keepAll();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace flowbench
