#pragma once

#include "core/run/client/dbt_progress.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/pipeline_follower.h"
#include "core/results/record/wire_json.h"

#include <QHash>
#include <QSet>

namespace flowbench {

class RunPoller;

/// What to fetch first from Databricks, and what not at all.
struct OutputWishes {
    std::function<QString()> preferredTask;
    QSet<QString> withoutCells;
    bool needsCells = true;
};

/// Follows one job run and builds its record, asking only for what has changed.
class RunCollector {
public:
    enum class Api {
        Databricks, ///< Polled. Outputs come some time after a task has ended; one that cannot be read is a
                    ///< `machineFault`.
        Local,      ///< Tells of changes, and adds live logs, cells and task values.
    };

    /// `jobKeys` names the jobs that this run may start, and its own.
    RunCollector(RestClient &rest, Api api, qint64 runId, QHash<qint64, QString> jobKeys = {});
    ~RunCollector();
    Q_DISABLE_COPY_MOVE(RunCollector)

    /// For Databricks: names the task whose output is fetched before the others.
    void prefer(std::function<QString()> task) { m_wishes.preferredTask = std::move(task); }
    /// For Databricks: the `logs` and `cells` of these notebook tasks are of no use, which saves a request each.
    void skipCellsOf(QSet<QString> taskKeys) { m_wishes.withoutCells = std::move(taskKeys); }
    /// For Databricks: no verdict rests on a notebook's `logs` and `cells`, so that losing them is only a warning.
    void tolerateMissingCells() { m_wishes.needsCells = false; }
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
    qint64 m_runId;
    QHash<qint64, QString> m_jobKeys;
    QHash<qint64, TaskRecord> m_attempts;
    QHash<qint64, PipelineFollower> m_updates;
    QHash<qint64, DbtProgress> m_dbtRuns;
    QSet<qint64> m_changed;
    qint64 m_revision = 0;
    qint64 m_collectingMs = 0; ///< A large run is read less often, or reading would take the cores from its tasks.
    Notices m_notices;
    QString m_machineFault;
    OutputWishes m_wishes;
    std::unique_ptr<RunPoller> m_poller;
    bool m_isComplete = false;
};

} // namespace flowbench
