#include "core/runner/runner.h"

#include "core/client/local_workspace.h"
#include "core/client/run_collector.h"
#include "core/deploy/deployment.h"
#include "core/history/kept_runs.h"
#include "core/runner/job_copies.h"
#include "core/scenario/expectations.h"
#include "core/scenario/scenario_file.h"

#include <QDir>
#include <QScopeGuard>

namespace flowbench {
namespace {

/// The workspace names files from the sync root, and the record from the bundle root.
void rebaseErrors(TaskRecord &task, const Bundle &bundle)
{
    const auto rebase = [&](std::optional<TaskError> &error) {
        if (error && !error->file.isEmpty() && QDir::isRelativePath(error->file))
            error->file = QDir(bundle.root).relativeFilePath(QDir(bundle.syncRoot).filePath(error->file));
    };
    rebase(task.error);
    for (Attempt &attempt : task.attempts)
        rebase(attempt.error);
    for (Cell &cell : task.cells)
        rebase(cell.error);
    for (TaskRecord &iteration : task.iterations)
        rebaseErrors(iteration, bundle);
    if (task.child) {
        auto child = std::make_shared<RunRecord>(*task.child);
        for (TaskRecord &inner : child->tasks)
            rebaseErrors(inner, bundle);
        task.child = child;
    }
}

class ScenarioRun {
public:
    ScenarioRun(const Bundle &bundle, const Scenario &scenario, const RunListener &listener, std::stop_token stop)
        : m_bundle(bundle), m_scenario(scenario), m_listener(listener), m_stop(std::move(stop))
    {
    }

    [[nodiscard]] Result<RunRecord> run(const ScenarioPlaces &places)
    {
        if (const Result<> prepared = prepare(places).and_then([this] { return createSandbox(); }); !prepared)
            return fail(prepared.error());
        // Also ends whatever still runs when the workspace stops answering halfway.
        const auto cleanUp = qScopeGuard([this] { std::ignore = m_workspace->deleteSandbox(m_sandbox); });
        return start().and_then([this](qint64 runId) { return follow(runId); }).map([this](const RunRecord &record) {
            return conclude(record);
        });
    }

private:
    void tell(const QString &line) const
    {
        if (m_listener.onActivity)
            m_listener.onActivity(line);
    }

    /// Finds every fault of the bundle and the scenario before anything is created.
    [[nodiscard]] Result<> prepare(const ScenarioPlaces &places)
    {
        const Result<QList<KeyedCopy>> copies = copiesFor(m_bundle, m_scenario, places);
        if (!copies)
            return fail(copies.error());
        m_copies = *copies;
        m_warnings = m_bundle.omissions;
        QList<QJsonObject> jobs;
        for (const auto &[key, copy] : m_copies) {
            jobs.append(copy.settings);
            for (const Diagnostic &warning : copy.diagnostics())
                m_warnings.append(warning.message);
        }
        const Result<Deployment> deployment =
            prepareDeployment(m_bundle, jobs, [this](const QString &line) { tell(line); }, m_stop);
        if (!deployment)
            return fail(deployment.error());
        m_deployment = *deployment;
        for (const auto &[key, copy] : m_copies) {
            if (const Result<DeployedJob> trial = deployedJob(m_bundle, m_deployment, key, copy.settings, {}); !trial)
                return fail(trial.error());
        }
        return {};
    }

    [[nodiscard]] Result<> createSandbox()
    {
        return LocalWorkspace::findOrStart(m_stop)
            .and_then([this](std::unique_ptr<LocalWorkspace> workspace) {
                m_workspace = std::move(workspace);
                return m_workspace->createSandbox(
                    {m_deployment.files, m_bundle.filePath, m_bundle.user, m_deployment.schemas, m_deployment.volumes});
            })
            .map([this](const QString &sandbox) { m_sandbox = sandbox; });
    }

    [[nodiscard]] Result<qint64> start()
    {
        JobsClient jobs(m_workspace->rest());
        QMap<QString, qint64> jobIds;
        for (const auto &[key, copy] : m_copies) {
            const Result<qint64> id =
                deployedJob(m_bundle, m_deployment, key, copy.settings, jobIds).and_then([&](const DeployedJob &job) {
                    m_warnings += job.warnings;
                    m_settings = job.settings;
                    return jobs.createJob(job.settings, m_sandbox);
                });
            if (!id)
                return id;
            jobIds.insert(key, *id);
            m_jobKeys.insert(*id, key);
        }
        if (m_stop.stop_requested())
            return cancelled();
        return jobs.runNow(jobIds.value(m_scenario.job), m_copies.last().copy.jobParameters);
    }

    [[nodiscard]] Result<RunRecord> follow(qint64 runId)
    {
        RunCollector collector(m_workspace->rest(), RunCollector::Api::Local, runId, m_jobKeys);
        while (true) {
            Result<> changed = collector.waitForChange(m_cancelled ? std::stop_token() : m_stop);
            if (m_stop.stop_requested() && !std::exchange(m_cancelled, true))
                changed = JobsClient(m_workspace->rest()).cancelRun(runId);
            Result<RunRecord> record = changed.and_then([&] { return collector.collect(); });
            if (!record) {
                return fail(Error::Kind::Network, Tr::tr("The run was lost: %1").arg(record.error().message));
            }
            label(*record);
            if (hasEnded(record->result))
                return record;
            if (m_listener.onRecord)
                m_listener.onRecord(*record);
        }
    }

    void label(RunRecord &record) const
    {
        record.id = m_id;
        record.name = m_scenario.name.isEmpty() ? m_scenario.job : m_scenario.name;
        record.warnings = m_warnings + record.warnings;
        record.warnings.removeDuplicates();
        if (m_bundle.syncRoot != m_bundle.root) {
            for (TaskRecord &task : record.tasks)
                rebaseErrors(task, m_bundle);
        }
    }

    [[nodiscard]] RunRecord conclude(RunRecord record)
    {
        // Without its tables the record could satisfy an `expect` that says a table is absent.
        if (const Result<> described = m_workspace->describeSandbox(m_sandbox, record); !described) {
            if (record.machineFault.isEmpty())
                record.machineFault = Tr::tr("The run's tables could not be read: %1").arg(described.error().message);
        }
        record.failures = mismatches(m_scenario.expect, record);
        const bool interrupted = m_cancelled && record.result == State::Canceled;
        record.passed = record.failures.isEmpty() && record.machineFault.isEmpty() && !interrupted;

        const RunOrigin origin{m_bundle.root, m_bundle.target, scenarioText(m_scenario), m_settings};
        if (const Result<> kept = keepRun(record, origin); !kept)
            record.warnings.append(Tr::tr("This run was not kept. %1").arg(kept.error().message));
        if (m_listener.onRecord)
            m_listener.onRecord(record);
        return record;
    }

    const Bundle &m_bundle;
    const Scenario &m_scenario;
    const RunListener &m_listener;
    std::stop_token m_stop;
    QString m_id = newRunId();
    QList<KeyedCopy> m_copies;
    Deployment m_deployment;
    std::unique_ptr<LocalWorkspace> m_workspace;
    QString m_sandbox;
    QHash<qint64, QString> m_jobKeys;
    QJsonObject m_settings;
    QStringList m_warnings;
    bool m_cancelled = false;
};

} // namespace

Result<RunRecord> runScenario(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places,
                              const RunListener &listener, const std::stop_token &stop)
{
    return ScenarioRun(bundle, scenario, listener, stop).run(places);
}

} // namespace flowbench
