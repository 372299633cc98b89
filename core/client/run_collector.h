#pragma once

#include "core/client/dbt_progress.h"
#include "core/client/jobs_client.h"
#include "core/client/pipeline_follower.h"
#include "core/jobs/wire_json.h"

#include <QHash>
#include <QSet>

namespace flowbench {

/// Follows one job run and builds its record, asking only for what has changed.
class RunCollector {
public:
    enum class Api {
        Databricks, ///< Polled. Outputs come when a task has ended.
        Local,      ///< Tells of changes, and adds live logs, cells and task values.
    };

    /// `jobKeys` names the jobs that this run may start, and its own.
    RunCollector(RestClient &rest, Api api, qint64 runId, QHash<qint64, QString> jobKeys = {});

    /// For Databricks: names the task whose output is fetched before the others.
    void prefer(std::function<QString()> task) { m_preferredTask = std::move(task); }
    /// Whether the last collect() gave a run that has ended, with all that it will ever tell.
    [[nodiscard]] bool isComplete() const { return m_isComplete; }

    /// Blocks until the run may have changed.
    [[nodiscard]] Result<> waitForChange(const std::stop_token &stop);
    /// The run as it stands. It has not been judged.
    [[nodiscard]] Result<RunRecord> collect();

private:
    enum class Role { Task, Iteration };

    [[nodiscard]] Result<RunRecord> jobRun(qint64 runId);
    [[nodiscard]] Result<TaskRecord> task(const QList<QJsonObject> &attempts, Role role);
    [[nodiscard]] Result<TaskRecord> attempt(const QJsonObject &entry, Role role);
    [[nodiscard]] Result<> addOutputs(TaskRecord &task, const QJsonObject &entry);
    [[nodiscard]] Result<> addUpdate(TaskRecord &task, const QJsonObject &entry);
    [[nodiscard]] Result<> addDbt(TaskRecord &task, const QJsonObject &entry, const QJsonValue &dbtOutput);
    void warnOf(const QJsonObject &entry, const QString &warning);
    [[nodiscard]] Result<> addIterations(TaskRecord &loop, const QJsonArray &entries);
    void addLocalDetail(TaskRecord &task, const AttemptDetail &detail);
    [[nodiscard]] JsonResult localDetail(qint64 runId);

    RestClient &m_rest;
    JobsClient m_jobs;
    Api m_api;
    qint64 m_runId;
    QHash<qint64, QString> m_jobKeys;
    QHash<qint64, TaskRecord> m_attempts;
    QHash<qint64, PipelineFollower> m_updates;
    QHash<qint64, DbtProgress> m_dbtRuns;
    QSet<qint64> m_changed;
    qint64 m_revision = 0;
    QStringList m_warnings;
    QString m_machineFault;
    std::function<QString()> m_preferredTask;
    bool m_isComplete = false;
};

} // namespace flowbench
