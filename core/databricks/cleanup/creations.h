#pragma once

#include "core/run/client/connection.h"

#include <QJsonObject>

#include <chrono>

namespace flowbench {

/// Whose things they are. It becomes their names and tags, with the link to the CI run that the environment tells of.
struct CopyLabel {
    QString runId; ///< The kept run's.
    QString owner; ///< The user's name in the workspace.
    QString scenario;
    QString commit;
    std::chrono::seconds lifetime = std::chrono::days(3);
};

/// All that one run creates in a real workspace. Each thing is written down before it is asked for, so that neither a
/// crash nor a lost answer leaks or doubles it. Blocks, and belongs to the thread that made it.
class Creations {
public:
    Creations(Connection connection, CopyLabel label, const std::stop_token &stop);
    /// Removes what was neither removed nor kept.
    ~Creations();

    /// The names that createSchema() and createHelperFolder() will use.
    [[nodiscard]] static QString schemaName(const QString &catalog, const CopyLabel &label);
    [[nodiscard]] static QString helperFolder(const CopyLabel &label);

    [[nodiscard]] Result<> createSchema(const QString &catalog);
    [[nodiscard]] Result<> createHelperFolder();
    /// `kind` is `jobs`, `pipelines` or `alerts`. Gives the id.
    [[nodiscard]] Result<QString> create(const QString &kind, const QJsonObject &settings);
    /// New settings for one of these jobs, which keeps its name and tags.
    [[nodiscard]] Result<> resetJob(qint64 jobId, const QJsonObject &settings);
    /// What the names and tags have cost the copies.
    [[nodiscard]] QStringList warnings() const;

    /// Cancels what still runs, and deletes everything, also after a stop request. Gives a sentence for each thing
    /// that stays.
    [[nodiscard]] QStringList removeAll();
    /// Leaves everything until it expires. Gives a sentence that says so.
    [[nodiscard]] QString keepAll();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace flowbench
