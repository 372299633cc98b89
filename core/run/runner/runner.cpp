#include "core/run/runner/runner.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/results/history/run_keeper.h"
#include "core/results/record/notifications.h"
#include "core/run/runner/rerun_plan.h"
#include "core/run/runner/local_backend.h"
#include "core/run/runner/measured_lines.h"
#include "core/run/runner/record_view.h"
#include "core/databricks/runs/databricks_backend.h"
#include "core/run/runner/run_lineage.h"
#include "core/run/runner/table_diff.h"
#include "core/databricks/runs/value_probe.h"
#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/expectations.h"
#include "core/model/scenario/values.h"
#include "core/results/snapshots/restore.h"

#include <QFile>
#include <QTemporaryDir>

namespace flowbench {
namespace {

class ScenarioRun {
public:
    ScenarioRun(Venue &venue, QString id, const RunListener &listener, std::stop_token stop, const RunOptions &options)
        : m_venue(venue), m_bundle(venue.bundle()), m_scenario(venue.scenario()), m_listener(listener),
          m_stop(std::move(stop)), m_options(options), m_lineage(options.lineageTargets), m_id(std::move(id))
    {
    }

    [[nodiscard]] Result<RunRecord> run()
    {
        Result<RunRecord> outcome = runSteps();
        // Also ends whatever still runs when the workspace stops answering halfway.
        const QStringList left = m_venue.close();
        if (!outcome && !left.isEmpty())
            outcome.error().message += u'\n' + left.join(u'\n');
        return outcome;
    }

private:
    [[nodiscard]] Result<RunRecord> runSteps()
    {
        if (const Result<> ready =
                prepare().and_then([this] { return startKeeping(); }).and_then([this] { return open(); });
            !ready)
            return fail(ready.error());
        if (const Result<> created = takeOverSteps().and_then([this] { return createJobs(); }); !created)
            return fail(created.error());
        while (m_records.size() < steps().size() && !m_isCutShort) {
            const Result<RunRecord> record = runStep(m_records.size());
            if (!record)
                return record;
            m_records.append(*record);
            if (m_records.size() < steps().size())
                publish(m_records);
        }
        return conclude();
    }

    [[nodiscard]] const QList<RunStep> &steps() const { return m_copies.own.steps; }
    [[nodiscard]] qsizetype firstStep() const { return m_inherited ? m_inherited->wholeSteps.size() : 0; }
    [[nodiscard]] bool resumes(qsizetype step) const
    {
        return m_inherited && m_inherited->resumesStep && step == firstStep();
    }

    void tell(const QString &line) const
    {
        if (m_listener.onActivity)
            m_listener.onActivity(line);
    }

    /// Finds every fault of the bundle and the scenario before anything is created.
    [[nodiscard]] Result<> prepare()
    {
        const Result<JobCopies> copies = m_venue.copies();
        if (!copies)
            return fail(copies.error());
        m_copies = *copies;
        if (Result<> read = m_lineage.prepare(m_bundle, m_scenario, m_copies.own); !read)
            return read;
        for (const RunStep &step : steps()) {
            const Result<Given> given = readGiven(m_bundle, m_scenario, step, m_temporary.path(), m_stop);
            if (!given)
                return fail(given.error());
            m_givens.append(*given);
        }
        if (m_scenario.placement.isRemote)
            m_probe = ValueProbe(m_bundle, m_scenario, m_copies.own);
        return m_venue.prepare(prerequisites() << ownJob(0)).map([this](const Preparation &prepared) {
            m_prepared = prepared;
            m_ids = prepared.ids;
            m_notices = prepared.notices;
            for (const auto &[key, copy] : m_copies.others + QList<KeyedCopy>{{m_scenario.job(), m_copies.own}}) {
                for (const Diagnostic &warning : copy.diagnostics())
                    m_notices.append({u"scenario"_s, key, warning.message});
            }
        });
    }

    [[nodiscard]] Result<> startKeeping()
    {
        const BundleCode &code = m_prepared.code;
        SecretScrub secrets;
        for (const Given &given : std::as_const(m_givens)) {
            for (const TextMap &scope : given.addition.secrets) {
                for (const QString &secret : scope)
                    secrets.add(secret);
            }
        }
        RunOrigin origin = originOf(m_bundle, m_scenario, m_copies, m_givens, code);
        if (m_options.continuation) {
            const auto inherited =
                inherit(*m_options.continuation, {m_scenario.job(), m_copies.own, origin, code.texts}, m_listener);
            if (!inherited)
                return fail(inherited.error());
            m_inherited = *inherited;
        }
        // A repair's parameters are its own, so the next one starts from the run's again.
        if (m_inherited && !m_inherited->repaired.isEmpty())
            origin.parameters[firstStep()] = m_inherited->earlier.origin.parameters.at(firstStep());

        m_keeper.emplace(KeptRun{labelled({.job = m_scenario.job()}, steps().first()), origin}, code.texts, secrets);
        if (!m_inherited)
            return {};
        m_notices += m_inherited->notices;
        return copyJournal(snapshotFolder(m_inherited->earlier.record.id), m_inherited->journal, snapshotFolder(m_id));
    }

    /// The steps that are reused whole must meet today's expectations.
    [[nodiscard]] Result<> takeOverSteps()
    {
        for (RunRecord record : m_inherited ? m_inherited->wholeSteps : QList<RunRecord>()) {
            const RunStep &step = steps()[m_records.size()];
            record.notices.removeIf([](const Notice &notice) { return notice.task.isEmpty() && !notice.isDoubt(); });
            record.failures = mismatches(step.expect, record) + unacceptedDoubts(m_scenario, record.notices);
            m_lineage.judge(m_records.size(), record);
            for (const QString &name : step.queries.keys()) {
                if (!record.queries.contains(name) || record.queries[name].truncated)
                    record.failures.append(
                        {u"queries."_s + name, Tr::tr("rows"), Tr::tr("the kept run does not have them all")});
            }
            record.passed = record.failures.isEmpty();
            if (Result<> added = m_site->add(withoutData(m_givens[m_records.size()].addition)); !added)
                return added;
            m_records.append(record);
        }
        return {};
    }

    [[nodiscard]] Result<> open()
    {
        const bool takesSnapshots = m_keeper->isKeeping() || m_inherited;
        if (m_options.measuresLines && makeFolder(cacheFolder()))
            m_lines.emplace(cacheFolder() + u"/lines"_s); // Tasks have a /tmp of their own.
        return m_venue
            .open(takesSnapshots ? snapshotFolder(m_id) : QString(), m_inherited ? m_inherited->elapsedMs() : 0)
            .map([this](RunSite *site) {
                m_site = site;
                m_helpers.emplace(*site, m_bundle, m_scenario, m_temporary.path(),
                                  [this](const QString &line) { tell(line); });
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
        return {u"jobs"_s, m_scenario.job(), m_probe.settingsFor(steps()[step])};
    }

    [[nodiscard]] Result<Resource> deployed(const Resource &resource)
    {
        return deployedResource(m_bundle, m_prepared.deployment, resource, m_ids)
            .map([&](const DeployedResource &ready) {
                m_notices += noticesOf(u"bundle"_s, ready.warnings);
                return Resource{resource.kind, resource.key, ready.settings};
            });
    }

    [[nodiscard]] Result<> createJobs()
    {
        for (const Resource &resource : prerequisites()) {
            if (m_venue.usesDeployed(resource)) {
                if (resource.kind == u"jobs")
                    m_site->nameJob(m_ids.value({resource.kind, resource.key}).toLongLong(), resource.key);
                continue;
            }
            const Result<QString> id =
                deployed(resource).and_then([this](const Resource &ready) { return m_site->create(ready); });
            if (!id)
                return fail(id.error().kind, id.error().message,
                            m_bundle.locate({u"resources"_s, resource.kind, resource.key}));
            m_ids.insert({resource.kind, resource.key}, *id);
        }
        return (m_copies.own.stubs.isEmpty() ? Result<>() : m_helpers->addNotebook(u"stub"_s))
            .and_then([this] { return m_probe.isNeeded() ? m_helpers->addNotebook(u"probe"_s) : Result<>(); })
            .and_then([this] { return deployed(ownJob(firstStep())); })
            .and_then([this](const Resource &job) { return m_site->createJob(job.key, job.settings); })
            .map([this](qint64 id) { m_jobId = id; });
    }

    [[nodiscard]] Result<> adjustCopyTo(qsizetype step)
    {
        if (step == firstStep() || steps()[step].settings == steps()[step - 1].settings)
            return {};
        return deployed(ownJob(step)).and_then([this](const Resource &job) {
            return m_site->resetJob(m_jobId, job.settings);
        });
    }

    [[nodiscard]] Result<> runJobs(const QStringList &keys, const JsonPath &field)
    {
        Result<> outcome;
        for (const QString &key : keys)
            outcome =
                outcome
                    .and_then([&] { return m_helpers->runJob(key, m_ids.value({u"jobs"_s, key}).toLongLong(), field); })
                    .map([this](const Notices &notices) { m_notices += notices; });
        return outcome;
    }

    [[nodiscard]] Result<> give(qsizetype index)
    {
        const RunStep &step = steps()[index];
        const JsonPath given = step.field + JsonPath{u"given"_s};
        const Given data = resumes(index) ? withOnlyTables(m_givens[index], m_inherited->givenTables) : m_givens[index];
        const QStringList sql = resumes(index) ? QStringList() : textsOf(step.given[u"sql"]);
        return m_site->add(data.addition)
            .and_then([&] { return m_helpers->seed(data, given); })
            .map([this](const QStringList &warnings) { m_notices += noticesOf(u"given"_s, warnings); })
            .and_then([&] { return m_helpers->runSql(sql, given + JsonPath{u"sql"_s}); });
    }

    [[nodiscard]] RunOrder orderFor(qsizetype index)
    {
        const RunStep &step = steps()[index];
        const auto onRecord = [this, index](const RunRecord &live) {
            publish(m_records + QList{completed(live, index)});
        };
        RunOrder order{m_jobId, step.parameters, step.only, m_copies.own.stopAfterSeconds, onRecord};
        if (resumes(index))
            m_inherited->prepare(order, m_copies.own);
        m_probe.addTo(order, step);
        for (const QString &key : m_copies.own.stubs.keys())
            order.helperTasks.insert(key);
        const QByteArray expected = compactJson(step.expect);
        order.needsCells = expected.contains(R"("logs":)") || expected.contains(R"("cells":)");
        order.local.step = int(index);
        order.local.coverageFolder = m_lines ? m_lines->path() : QString();
        const Debugging &debugging = m_options.debugging;
        order.local.debug = {{u"tasks"_s, QJsonArray::fromStringList(debugging.tasks)},
                             {u"port"_s, debugging.port},
                             {u"connects"_s, debugging.connects},
                             {u"local_root"_s, m_bundle.syncRoot}};
        return order;
    }

    [[nodiscard]] Result<RunRecord> runStep(qsizetype index)
    {
        const RunStep &step = steps()[index];
        const JsonPath given = step.field + JsonPath{u"given"_s};
        Result<> ready = adjustCopyTo(index).and_then([&] { return give(index); });
        const bool isSeeded = ready.has_value();
        if (!resumes(index))
            ready = ready.and_then([&] { return runJobs(textsOf(step.given[u"jobs"]), given + JsonPath{u"jobs"_s}); });

        m_lineage.beginStep(resumes(index) ? &*m_inherited : nullptr);
        Result<RunRecord> record = ready.and_then([&] { return m_site->run(orderFor(index)); });
        if (record)
            return judged(completed(*record, index), index);
        // Until a job has run, a fault is an error rather than a verdict.
        const bool givenJobFailed = isSeeded && !ready && ready.error().kind == Error::Kind::BadInput;
        if (index == 0 && !givenJobFailed)
            return record;
        RunRecord unrun = labelled({.job = m_scenario.job(), .result = State::Skipped}, step);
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
        m_venue.sign(record);
        record.name = step.name;
        if (record.name.isEmpty())
            record.name = step.field.isEmpty() ? m_scenario.job() : u"Run %1"_s.arg(step.field.last().toInt() + 2);
        return record;
    }

    [[nodiscard]] RunRecord completed(const RunRecord &collected, qsizetype index)
    {
        RunRecord record = labelled(m_probe.applyTo(collected, steps()[index]), steps()[index]);
        if (const std::optional<qint64> nowMs = epochMsOf(m_scenario.at({u"now"_s})); nowMs && !m_inherited)
            record.toldStartMs = *nowMs + (m_records.isEmpty() ? 0 : record.startedMs - m_records.first().startedMs);
        m_lineage.follow(record);
        if (resumes(index)) {
            m_inherited->mergeInto(record);
            record.parameters.insert(steps()[index].parameters);
        }
        return record;
    }

    [[nodiscard]] RunRecord judged(RunRecord record, qsizetype index)
    {
        const RunStep &step = steps()[index];
        if (const Result<> taken = m_keeper->isKeeping() ? m_venue.endStep(index) : Result<>(); !taken) {
            // A part of the snapshots would pass for all of them.
            QFile::remove(journalFile(snapshotFolder(m_id)));
            m_notices.append({u"history"_s, {}, Tr::tr("This run's data was not kept. %1").arg(taken.error().message)});
        }
        const bool interrupted = m_stop.stop_requested() && record.result == State::Canceled;
        m_isCutShort = interrupted || !record.machineFault.isEmpty();
        record.notices = withoutRepeats(m_notices + record.notices);
        record.notifications = notificationsFor(m_copies.own.original, record);
        // Without its tables the record could satisfy an `expect` that says a table is absent.
        QJsonObject expect = step.expect;
        if (const Result<> described = m_venue.describe(step, record); !described) {
            const Error &cause = described.error();
            addFault(record, u"tables"_s,
                     {cause.kind == Error::Kind::Cancelled ? cause.kind : Error::Kind::Io,
                      Tr::tr("The run's tables could not be read: %1").arg(cause.message)});
            expect.remove(u"tables");
        }
        if (const Result<> asked = m_isCutShort ? Result<>() : m_venue.query(*m_helpers, step.queries, record); !asked)
            addFault(record, u"queries"_s, asked.error());
        QStringList unchecked;
        record.failures += missedExpectations(expect, record, unchecked) + unacceptedDoubts(m_scenario, record.notices);
        record.notices += noticesOf(u"unchecked"_s, unchecked);
        record.lineage = m_lineage.events();
        m_lineage.judge(index, record);
        record.passed = record.failures.isEmpty() && !m_isCutShort;
        return record;
    }

    /// A test may have been saved from a record in which a password was hidden, so either form meets it.
    [[nodiscard]] QList<Mismatch> missedExpectations(const QJsonObject &expect, const RunRecord &record,
                                                     QStringList &unchecked) const
    {
        QList<Mismatch> missed = mismatches(expect, record, &unchecked);
        if (!missed.isEmpty() && compactJson(expect).contains(redactedMark.toUtf8())) {
            const QList<Mismatch> whenHidden = mismatches(expect, m_keeper->withoutSecrets(record));
            missed.removeIf(
                [&](const Mismatch &one) { return std::ranges::count(whenHidden, one.path, &Mismatch::path) == 0; });
        }
        return missed;
    }

    /// Fails the record unless its second run left the data as the first did.
    void requireIdempotence(RunRecord &record)
    {
        const Result<RunDiff> diff =
            compareSteps(record, *m_options.twice, [this](const QString &line) { tell(line); }, m_stop);
        if (!diff)
            return addFault(record, u"idempotent"_s, diff.error());
        if (m_listener.onCompared)
            m_listener.onCompared(*diff);
        QStringList changed;
        for (const Difference &difference : diff->differences)
            changed.append(difference.path);
        if (!diff->isEqual()) {
            record.failures.append(
                {u"idempotent"_s, Tr::tr("the same data after a second run"),
                 changed.isEmpty() ? diff->unknown.join(u' ') : Tr::tr("changes in %1").arg(changed.join(u", "))});
        }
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
            first.notices += further.notices;
            if (first.machineFault.isEmpty())
                first.machineFault = further.machineFault;
        }
        first.notices = withoutRepeats(m_notices + first.notices);
        return first;
    }

    void publish(const QList<RunRecord> &records)
    {
        const RunRecord record = joined(records);
        if (m_listener.onRecord)
            m_listener.onRecord(record);
        m_keeper->update(record);
    }

    [[nodiscard]] RunRecord conclude()
    {
        const qsizetype judgedNotices = m_notices.size();
        const JsonPath field{u"teardown"_s};
        const JsonPath sqlField = m_scenario.at(field).isMap() ? field + JsonPath{u"sql"_s} : field;
        const Result<> done = m_helpers->runSql(m_copies.own.teardownSql, sqlField).and_then([&] {
            return runJobs(m_copies.own.teardownJobs, field);
        });
        RunRecord record = joined(m_records);
        record.failures += unacceptedDoubts(m_scenario, m_notices.mid(judgedNotices));
        if (!done)
            addFault(record, field.first(), done.error());
        if (m_options.twice)
            requireIdempotence(record);
        if (m_options.measuresLines && !m_isCutShort) {
            const auto lines = measuredLines(*m_helpers, m_bundle, m_lines ? m_lines->path() : QString());
            record.lines = lines.value_or(record.lines);
            if (!lines)
                addFault(record, u"coverage"_s, lines.error());
        }
        record.notices += noticesOf(u"lineage"_s, m_lineage.finish(m_stop));
        record.passed =
            !m_isCutShort && record.failures.isEmpty()
            && std::all_of(m_records.begin(), m_records.end(), [](const RunRecord &step) { return step.passed; });
        record.notices +=
            noticesOf(u"databricks"_s, m_venue.conclude(record)) + noticesOf(u"damage"_s, takeDamageNews());
        const Result<QStringList> kept = m_keeper->finish(record, m_inherited ? m_inherited->files : KeptFiles());
        if (!kept)
            record.notices.append({u"history"_s, {}, Tr::tr("This run was not kept. %1").arg(kept.error().message)});
        for (const QString &line : kept.value_or(QStringList()))
            tell(line);
        record = m_keeper->withoutSecrets(record);
        if (m_listener.onRecord)
            m_listener.onRecord(record);
        return record;
    }

    Venue &m_venue;
    const Bundle &m_bundle;
    const Scenario &m_scenario;
    const RunListener &m_listener;
    std::stop_token m_stop;
    const RunOptions &m_options;
    RunLineage m_lineage;
    QString m_id;
    QTemporaryDir m_temporary;
    JobCopies m_copies;
    QList<Given> m_givens;
    ValueProbe m_probe;
    Preparation m_prepared;
    std::optional<Inheritance> m_inherited;
    std::optional<RunKeeper> m_keeper;
    Notices m_notices;
    std::optional<QTemporaryDir> m_lines;
    RunSite *m_site = nullptr;
    std::optional<HelperRuns> m_helpers;
    ResourceIds m_ids; ///< Of all but the copy itself.
    qint64 m_jobId = 0;
    QList<RunRecord> m_records;
    bool m_isCutShort = false;
};

} // namespace

Result<RunRecord> runScenario(const Bundle &bundle, const Scenario &written, const RunListener &listener,
                              const std::stop_token &stop, const RunOptions &options)
{
    const QString id = newRunId();
    const Scenario scenario = options.twice ? written.twice() : written;
    const ProgressSink progress = listener.onActivity ? listener.onActivity : [](const QString &) {};
    return (options.remote ? remoteVenue(bundle, scenario, id, options, progress, stop)
                           : localVenue(bundle, scenario, options, progress, stop))
        .and_then([&](const std::unique_ptr<Venue> &venue) {
            return ScenarioRun(*venue, id, listener, stop, options).run();
        });
}

} // namespace flowbench
