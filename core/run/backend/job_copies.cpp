#include "core/run/backend/job_copies.h"

#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/scenario_keys.h"
#include "core/model/scenario/values.h"

namespace flowbench {
namespace {

class OtherJobs {
public:
    OtherJobs(const Bundle &bundle, const Scenario &scenario) : m_bundle(bundle), m_scenario(scenario) {}

    /// Copies the jobs `keys` and those that they start. `callers` is the chain of calling jobs, outermost first.
    [[nodiscard]] Result<> add(const QStringList &keys, const QStringList &callers)
    {
        for (const QString &key : keys) {
            if (callers.contains(key)) {
                const QStringList cycle = callers.mid(callers.indexOf(key)) << key;
                return badInput(Tr::tr("These jobs start each other: %1.").arg(cycle.join(u" -> ")),
                                m_bundle.locateInJob(callers.last()));
            }
            const bool made =
                std::any_of(m_copies.begin(), m_copies.end(), [&](const KeyedCopy &copy) { return copy.key == key; });
            // A job that the bundle lacks is reported at its reference, when that is resolved.
            if (made || !m_bundle.jobKeys().contains(key))
                continue;
            JobCopy copy = makeCopy(m_bundle, plainScenario(key));
            if (!callers.isEmpty() && ScenarioSpec::read(m_scenario).children == ScenarioSpec::Children::Warn)
                copy.settings = m_bundle.jobSettings(key);
            TRY(requireNoErrors(copy.diagnostics()));
            TRY(add(calledJobs(copy.settings), callers + QStringList{key}));
            m_copies.append({key, copy});
        }
        return {};
    }

    [[nodiscard]] const QList<KeyedCopy> &copies() const { return m_copies; }

private:
    /// Returns a scenario for the job `key` that inherits only the controls that apply to every job.
    [[nodiscard]] Scenario plainScenario(const QString &key) const
    {
        Scenario plain = Scenario::forJob(key);
        for (const QString &control : keysWithFlag(ScenarioKey::ReachesOtherJobs)) {
            if (const yaml::Node value = m_scenario.at({control}); value.hasValue())
                plain.set({control}, value);
        }
        return plain;
    }

    const Bundle &m_bundle;
    const Scenario &m_scenario;
    QList<KeyedCopy> m_copies;
};

Result<Scenario> withWorkspaceQueries(const Bundle &bundle, Scenario scenario, const QueryReader &readQuery)
{
    const Job job = originalJob(bundle, scenario);
    for (const Task *task : job.tasksAndBodies()) {
        const QString id = task->kindSettings().value(u"query")[u"query_id"].toString();
        const JsonPath field{u"given"_s, u"saved_queries"_s, id};
        if (id.isEmpty() || scenario.at(field).hasValue())
            continue;
        const Result<QJsonObject> query = readQuery(u"/api/2.0/sql/queries/"_s + id);
        if (!query) {
            return fail(query.error().kind == Error::Kind::NotFound ? Error::Kind::BadInput : query.error().kind,
                        Tr::tr("The saved query '%1' could not be read. %2").arg(id, query.error().message),
                        locateInOriginal(bundle, scenario, task->path));
        }
        if (!query->isEmpty()) {
            scenario.set(field, nodeFor(QJsonObject{{u"text"_s, query->value(u"query_text").toString()},
                                                    {u"catalog"_s, query->value(u"catalog").toString()},
                                                    {u"schema"_s, query->value(u"schema").toString()},
                                                    {u"parameters"_s, query->value(u"parameters").toArray()}}));
        }
    }
    return scenario;
}

QList<Resource> resourcesOf(const Bundle &bundle, const JobCopy &own, const QList<KeyedCopy> &others)
{
    QList<Resource> resources;
    for (const auto &[key, spec] : own.pipelines.asKeyValueRange())
        resources.append({u"pipelines"_s, key, spec});
    QJsonArray jobs{own.settings};
    for (const KeyedCopy &other : others)
        jobs.append(other.copy.settings);
    const QString alerts = u"alerts"_s;
    for (const QString &key : bundle.keysReferredTo(alerts, jobs))
        resources.append({alerts, key, bundle.resourceSettings(alerts, key)});
    return resources;
}

} // namespace

Result<JobCopies> copiesFor(const Bundle &bundle, const Scenario &scenario, const QueryReader &readQuery)
{
    const Diagnostics faults =
        scenario.placement.isRemote ? bundle.diagnostics : bundleFaultsFor(bundle, scenario).blocking;
    TRY(requireNoErrors(faults));
    const Scenario withQueries = TRY(withWorkspaceQueries(bundle, scenario, readQuery));
    const JobCopy own = makeCopy(bundle, withQueries);
    OtherJobs others(bundle, scenario);
    TRY(requireNoErrors(own.diagnostics()));
    TRY(others.add(calledJobs(own.settings), {scenario.job()}));
    TRY(others.add(own.spec.helperJobs(), {}));
    return JobCopies{own, others.copies(), resourcesOf(bundle, own, others.copies())};
}

} // namespace flowbench
