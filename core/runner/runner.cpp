#include "core/runner/runner.h"

#include "core/client/jobs_client.h"
#include "core/history/kept_runs.h"
#include "core/jobs/notifications.h"
#include "core/runner/helper_runs.h"
#include "core/runner/kept_data.h"
#include "core/runner/record_view.h"
#include "core/scenario/expectations.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"

#include <QScopeGuard>
#include <QTemporaryDir>

namespace flowbench {
namespace {

class ScenarioRun {
public:
    ScenarioRun(const Bundle &bundle, const Scenario &scenario, const RunListener &listener, std::stop_token stop)
        : m_bundle(bundle), m_scenario(scenario), m_listener(listener), m_stop(std::move(stop))
    {
    }

    [[nodiscard]] Result<RunRecord> run(const KeptData *earlier)
    {
        if (const Result<> ready = prepare().and_then([&] { return resume(earlier) ? Result<>() : createSandbox(); });
            !ready)
            return fail(ready.error());
        m_helpers.emplace(*m_site, m_bundle, m_scenario, m_temporary.path(),
                          [this](const QString &line) { tell(line); });
        // Also ends whatever still runs when the workspace stops answering halfway.
        const auto cleanUp = qScopeGuard([this] { keepOrDeleteData(); });
        if (const Result<> created = m_data.ownJobId == 0 ? createJobs() : Result<>(); !created)
            return fail(created.error());
        while (m_data.records.size() < steps().size() && !m_isCutShort) {
            const Result<RunRecord> record = runStep(m_data.records.size());
            if (!record)
                return record;
            m_data.records.append(*record);
            if (m_data.records.size() < steps().size())
                publish(m_data.records);
        }
        return conclude();
    }

private:
    [[nodiscard]] const QList<RunStep> &steps() const { return m_copies.own.steps; }
    [[nodiscard]] bool hasTeardown() const
    {
        return !m_copies.own.teardownSql.isEmpty() || !m_copies.own.teardownJobs.isEmpty();
    }

    void tell(const QString &line) const
    {
        if (m_listener.onActivity)
            m_listener.onActivity(line);
    }

    /// Finds every fault of the bundle and the scenario before anything is created.
    [[nodiscard]] Result<> prepare()
    {
        const Result<JobCopies> copies = copiesFor(m_bundle, m_scenario);
        if (!copies)
            return fail(copies.error());
        m_copies = *copies;
        for (const RunStep &step : steps()) {
            const Result<Given> given = readGiven(m_bundle, m_scenario, step, m_temporary.path(), m_stop);
            if (!given)
                return fail(given.error());
            m_givens.append(*given);
        }
        m_warnings = m_bundle.omissions;
        for (const Diagnostic &error : m_bundle.deployErrors)
            m_warnings.append(Tr::tr("A deploy would fail: %1: %2").arg(error.location.text(), error.message));
        for (const auto &[key, copy] : m_copies.others + QList<KeyedCopy>{{m_scenario.job(), m_copies.own}}) {
            for (const Diagnostic &warning : copy.diagnostics())
                m_warnings.append(warning.message);
        }
        const QList<Resource> all = prerequisites() << ownJob(0);
        QList<QJsonObject> jobs;
        for (const Resource &resource : all)
            jobs.append(resource.settings);
        const Result<Deployment> deployment =
            prepareDeployment(m_bundle, jobs, [this](const QString &line) { tell(line); }, m_stop);
        if (!deployment)
            return fail(deployment.error());
        m_deployment = *deployment;
        for (const Resource &resource : all) {
            if (const Result<DeployedResource> trial = deployedResource(m_bundle, m_deployment, resource, {}); !trial)
                return fail(trial.error());
        }
        if (m_listener.onDataKept)
            m_fingerprints = stepFingerprints(m_scenario, m_copies, m_deployment, m_givens);
        return {};
    }

    [[nodiscard]] bool resume(const KeptData *earlier)
    {
        if (!earlier)
            return false;
        const qsizetype done = earlier->fingerprints.size();
        if (done < m_fingerprints.size() && m_fingerprints.first(done) == earlier->fingerprints
            && m_site.emplace(earlier->address, m_stop).add({})) {
            m_data = *earlier;
            return true;
        }
        tell(Tr::tr("The earlier runs or their files have changed, so they run again first"));
        return false;
    }

    [[nodiscard]] Result<> createSandbox()
    {
        SandboxRequest request{m_deployment.files,           m_bundle.filePath,    m_bundle.user,
                               m_deployment.schemas,         m_deployment.volumes, m_deployment.checkoutPath,
                               m_deployment.checkoutFilePath};
        request.isStrict = booleanOf(m_scenario.at({u"strict"_s})).value_or(false);
        request.allowsNetwork = m_scenario.at({u"network"_s}).text() == u"allow";
        if (!m_scenario.expanded().meansTheSameAs(m_scenario))
            request.schemas.append(scratchSchema.toString());
        return LocalWorkspace::findOrStart(m_stop).and_then([&](const std::unique_ptr<LocalWorkspace> &workspace) {
            return workspace->createSandbox(request).map(
                [&](const QString &sandbox) { m_site.emplace(SiteAddress{workspace->endpoint(), sandbox}, m_stop); });
        });
    }

    /// What has to exist before the copy does, each after those that it names.
    [[nodiscard]] QList<Resource> prerequisites() const
    {
        QList<Resource> all = m_copies.resources;
        for (const auto &[key, copy] : m_copies.others)
            all.append({u"jobs"_s, key, copy.settings});
        return all;
    }

    [[nodiscard]] Resource ownJob(qsizetype step) const
    {
        return {u"jobs"_s, m_scenario.job(), steps()[step].settings};
    }

    [[nodiscard]] Result<Resource> deployed(const Resource &resource)
    {
        return deployedResource(m_bundle, m_deployment, resource, m_data.ids).map([&](const DeployedResource &ready) {
            m_warnings += ready.warnings;
            return Resource{resource.kind, resource.key, ready.settings};
        });
    }

    [[nodiscard]] Result<> createJobs()
    {
        for (const Resource &resource : prerequisites()) {
            const Result<QString> id =
                deployed(resource).and_then([this](const Resource &ready) { return m_site->create(ready); });
            if (!id)
                return fail(id.error().kind, id.error().message,
                            m_bundle.locate({u"resources"_s, resource.kind, resource.key}));
            m_data.ids.insert({resource.kind, resource.key}, *id);
        }
        return (m_copies.own.stubs.isEmpty() ? Result<>() : m_helpers->addNotebook(u"stub"_s))
            .and_then([this] { return deployed(ownJob(0)); })
            .and_then([this](const Resource &job) {
                m_data.settings = job.settings;
                return m_site->createJob(job.key, job.settings);
            })
            .map([this](qint64 id) { m_data.ownJobId = id; });
    }

    [[nodiscard]] Result<> adjustCopyTo(qsizetype step)
    {
        if (step == 0 || steps()[step].settings == steps()[step - 1].settings)
            return {};
        return deployed(ownJob(step)).and_then([this](const Resource &job) {
            return JobsClient(m_site->workspace().rest()).resetJob(m_data.ownJobId, job.settings);
        });
    }

    [[nodiscard]] Result<> runJobs(const QStringList &keys, const JsonPath &field)
    {
        Result<> outcome;
        for (const QString &key : keys)
            outcome = outcome.and_then(
                [&] { return m_helpers->runJob(key, m_data.ids.value({u"jobs"_s, key}).toLongLong(), field); });
        return outcome;
    }

    [[nodiscard]] Result<RunRecord> runStep(qsizetype index)
    {
        const RunStep &step = steps()[index];
        const JsonPath given = step.field + JsonPath{u"given"_s};
        Result<> ready =
            adjustCopyTo(index)
                .and_then([&] { return m_site->add(m_givens[index].addition); })
                .and_then([&] { return m_helpers->seed(m_givens[index], given); })
                .map([this](const QStringList &warnings) { m_warnings += warnings; })
                .and_then([&] { return m_helpers->runSql(textsOf(step.given[u"sql"]), given + JsonPath{u"sql"_s}); });
        const bool isSeeded = ready.has_value();
        ready = ready.and_then([&] { return runJobs(textsOf(step.given[u"jobs"]), given + JsonPath{u"jobs"_s}); });

        const auto onRecord = [&](const RunRecord &live) { publish(m_data.records + QList{labelled(live, step)}); };
        Result<RunRecord> record = ready.and_then([&] {
            return m_site->run({m_data.ownJobId, step.parameters, step.only, m_copies.own.stopAfterSeconds, onRecord});
        });
        if (record)
            return judged(labelled(*record, step), step);
        // Until a job has run, a fault is an error rather than a verdict.
        const bool givenJobFailed = isSeeded && !ready && ready.error().kind == Error::Kind::BadInput;
        if (index == 0 && !givenJobFailed)
            return record;
        RunRecord unrun = labelled({.job = m_scenario.job(), .workspace = u"local"_s, .result = State::Skipped}, step);
        addFault(unrun, u"given"_s, record.error());
        return unrun;
    }

    /// Work around the run has failed, so the scenario cannot pass or go on.
    void addFault(RunRecord &record, const QString &path, const Error &error)
    {
        m_isCutShort = true;
        if (error.kind == Error::Kind::BadInput || error.kind == Error::Kind::Cancelled)
            record.failures.append({path, Tr::tr("success"), error.text()});
        else if (record.machineFault.isEmpty())
            record.machineFault = error.message;
    }

    [[nodiscard]] RunRecord labelled(const RunRecord &collected, const RunStep &step) const
    {
        RunRecord record = asRunOfJob(collected, m_bundle, m_copies.own);
        record.id = m_id;
        record.name = step.name;
        if (record.name.isEmpty())
            record.name = step.field.isEmpty() ? m_scenario.job() : Tr::tr("Run %1").arg(step.field.last().toInt() + 2);
        return record;
    }

    [[nodiscard]] RunRecord judged(RunRecord record, const RunStep &step)
    {
        const bool interrupted = m_stop.stop_requested() && record.result == State::Canceled;
        m_isCutShort = interrupted || !record.machineFault.isEmpty();
        record.warnings = m_warnings + record.warnings;
        record.warnings.removeDuplicates();
        record.notifications = notificationsFor(m_copies.own.original, record);
        // Without its tables the record could satisfy an `expect` that says a table is absent.
        if (const Result<> described = m_site->workspace().describeSandbox(m_site->address().sandbox, record);
            !described)
            addFault(
                record, {},
                {Error::Kind::Io, Tr::tr("The run's tables could not be read: %1").arg(described.error().message)});
        if (const Result<> asked = m_isCutShort ? Result<>() : m_helpers->query(step.queries, record); !asked)
            addFault(record, u"queries"_s, asked.error());
        record.failures += mismatches(step.expect, record);
        record.passed = record.failures.isEmpty() && !m_isCutShort;
        return record;
    }

    /// Not passed, until conclude() says so.
    [[nodiscard]] RunRecord joined(const QList<RunRecord> &records) const
    {
        RunRecord first = records.first();
        first.id = m_id;
        first.passed = false;
        first.then = records.mid(1);
        for (RunRecord &further : first.then) {
            further.id = m_id;
            first.warnings += further.warnings;
            if (first.machineFault.isEmpty())
                first.machineFault = further.machineFault;
        }
        first.warnings = m_warnings + first.warnings;
        first.warnings.removeDuplicates();
        return first;
    }

    void publish(const QList<RunRecord> &records) const
    {
        if (m_listener.onRecord)
            m_listener.onRecord(joined(records));
    }

    [[nodiscard]] RunRecord conclude()
    {
        RunRecord record = joined(m_data.records);
        const JsonPath field{u"teardown"_s};
        const JsonPath sqlField = m_scenario.at(field).isMap() ? field + JsonPath{u"sql"_s} : field;
        const Result<> done = m_helpers->runSql(m_copies.own.teardownSql, sqlField).and_then([&] {
            return runJobs(m_copies.own.teardownJobs, field);
        });
        if (!done)
            addFault(record, field.first(), done.error());
        record.passed = !m_isCutShort
                        && std::all_of(m_data.records.begin(), m_data.records.end(),
                                       [](const RunRecord &step) { return step.passed; });
        m_isReusable = !m_isCutShort && !hasTeardown();

        const RunOrigin origin{m_bundle.root, m_bundle.target, scenarioText(m_scenario), m_data.settings};
        if (const Result<> kept = keepRun(record, origin); !kept)
            record.warnings.append(Tr::tr("This run was not kept. %1").arg(kept.error().message));
        if (m_listener.onRecord)
            m_listener.onRecord(record);
        return record;
    }

    void keepOrDeleteData()
    {
        m_data.address = m_site->address();
        m_data.fingerprints = m_fingerprints;
        if (!m_isReusable || !m_listener.onDataKept || !m_site->workspace().restSandbox(m_data.address.sandbox)) {
            std::ignore = m_site->workspace().deleteSandbox(m_data.address.sandbox);
            return;
        }
        if (!m_data.lease)
            m_data.lease = leaseSandbox(m_data.address);
        m_listener.onDataKept(std::make_shared<const KeptData>(m_data));
    }

    const Bundle &m_bundle;
    const Scenario &m_scenario;
    const RunListener &m_listener;
    std::stop_token m_stop;
    QString m_id = newRunId();
    QTemporaryDir m_temporary;
    JobCopies m_copies;
    QList<Given> m_givens;
    Deployment m_deployment;
    QByteArrayList m_fingerprints;
    QStringList m_warnings;
    std::optional<RunSite> m_site;
    std::optional<HelperRuns> m_helpers;
    KeptData m_data;
    bool m_isCutShort = false;
    bool m_isReusable = false;
};

} // namespace

Result<RunRecord> runScenario(const Bundle &bundle, const Scenario &scenario, const RunListener &listener,
                              const std::stop_token &stop, const KeptData *earlier)
{
    return ScenarioRun(bundle, scenario, listener, stop).run(earlier);
}

} // namespace flowbench
