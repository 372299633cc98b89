#pragma once

#include "core/common/base/process.h"
#include "core/run/backend/backend_session.h"
#include "core/run/backend/given.h"

#include <QJsonArray>

namespace flowbench {

/// Adds the rows of a scenario's query to the record, or else a failure.
void addQueryRows(RunRecord &record, const QString &name, const Result<RowSet> &rows);

/// The work around a scenario's own runs. It runs as jobs of its own, so it never colours the copy's result.
/// A fault of the scenario is `BadInput` with its place; one of the machine is `Unavailable`.
class HelperRuns {
public:
    HelperRuns(BackendSession &session, const Bundle &bundle, const Scenario &scenario, QString temporaryFolder,
               ProgressSink progress);

    /// Puts a notebook of `resources/runtime` in the workspace; for the name of a folder, its modules.
    [[nodiscard]] Result<> addNotebook(const QString &name);
    /// Adds and runs such a notebook, which reads `input` from the file that its parameter `flowbench_input` names.
    [[nodiscard]] Result<TaskRecord> runNotebook(const QString &name, const QJsonObject &input);
    /// Gives warnings about the tables.
    [[nodiscard]] Result<QStringList> seed(const Given &given, const JsonPath &field);
    /// In one session, so that a `USE` lasts.
    [[nodiscard]] Result<> runSql(const QStringList &statements, const JsonPath &field);
    /// Fills in the record's `queries`. One that fails is added to its failures.
    [[nodiscard]] Result<> query(const TextMap &queries, RunRecord &record);
    /// Gives its notices.
    [[nodiscard]] Result<Notices> runJob(const QString &key, qint64 jobId, const JsonPath &field);
    /// A run that fails is no error here.
    [[nodiscard]] Result<RunRecord> run(qint64 jobId);

private:
    /// Gives the file's path in the workspace.
    [[nodiscard]] Result<QString> stage(const QString &suffix, const QByteArray &content);
    [[nodiscard]] Result<QJsonObject> sqlTask(const QString &key, const QString &text);
    [[nodiscard]] Result<RunRecord> runTasks(const QJsonArray &tasks);

    BackendSession &m_session;
    const Scenario &m_scenario;
    QString m_helperFolder;
    QString m_temporaryFolder;
    ProgressSink m_progress;
};

} // namespace flowbench
