#include "core/databricks/runs/value_probe.h"

#include "core/databricks/preflight/review.h"
#include "core/model/jobs/run_rules.h"
#include "core/run/client/known_values.h"

namespace flowbench {
namespace {

QString probeKey()
{
    return helperPrefix.toString() + u"probe"_s;
}

bool mentionsValues(const QJsonValue &expected)
{
    return expected.toObject().contains(u"values") || (expected.isObject() && mentionsValues(expected[u"$value"]));
}

/// Recomputes the result without the probe, which can change it by failing or by depending on a leaf task.
void judgeOwnTasks(RunRecord &record, const Job &job, State probe)
{
    const bool probeDecided = (record.result == State::Failed && countsAsFailure(probe))
                              || record.result == State::Success || record.result == State::SuccessWithFailures;
    if (!probeDecided)
        return;
    const auto stateOf = [&](const QString &key) { return record.tasks.value(key).state; };
    const bool isClear = std::ranges::all_of(job.tasks(), [&](const Task &task) {
        return hasEnded(stateOf(task.key)) && stateOf(task.key) != State::Unknown;
    });
    if (const State own = isClear ? jobResult(job, stateOf) : State::Unknown; std::exchange(record.result, own) != own)
        record.message.clear();
}

} // namespace

ValueProbe::ValueProbe(const Bundle &bundle, const Scenario &scenario, const JobCopy &copy)
    : m_wanted(namedTaskValues(bundle, scenario)), m_stubs(copy.stubs), m_job(copy.settings),
      m_notebook(helperFolder(bundle, scenario) + u"/probe"_s)
{
    m_wanted.removeIf([&](const QMap<QString, QStringList>::iterator &source) {
        const Task *task = copy.outline.taskForKey(source.key());
        const auto mayRun = [&](const RunStep &step) {
            return step.forecasts.contains(source.key()) && step.forecasts[source.key()].mayRun();
        };
        return !task || task->isCondition() || source->isEmpty() || m_stubs.contains(source.key())
               || std::ranges::none_of(copy.steps, mayRun);
    });
}

QStringList ValueProbe::sourcesIn(const RunStep &step) const
{
    QStringList sources = m_wanted.keys();
    sources.removeIf([&](const QString &key) { return !step.only.isEmpty() && !step.forecasts.value(key).mayRun(); });
    return sources;
}

QJsonObject ValueProbe::settingsFor(const RunStep &step) const
{
    if (!isNeeded())
        return step.settings;
    QJsonObject wanted;
    for (const auto &[task, keys] : m_wanted.asKeyValueRange())
        wanted.insert(task, QJsonArray::fromStringList(keys));
    // Base64 keeps Databricks from reading a key as a dynamic value reference.
    const QJsonObject parameters{{probeKey(), QString::fromLatin1(compactJson(wanted).toBase64())}};
    const QJsonObject notebook{
        {u"notebook_path"_s, m_notebook}, {u"source"_s, u"WORKSPACE"_s}, {u"base_parameters"_s, parameters}};
    const auto edge = [](const QString &key) { return QJsonObject{{u"task_key"_s, key}}; };
    QJsonObject probe{{u"task_key"_s, probeKey()},
                      {u"depends_on"_s, arrayOf(m_wanted.keys(), edge)},
                      {u"run_if"_s, runIfName(RunIf::AllDone)},
                      {u"notebook_task"_s, notebook}};
    // Reuse a source task's cluster: it is already running, and the workspace may have no serverless compute.
    const QJsonObject first = m_job.taskForKey(m_wanted.firstKey())->settings;
    for (const QString &key : {u"job_cluster_key"_s, u"existing_cluster_id"_s}) {
        if (first.contains(key))
            probe.insert(key, first[key]);
    }
    QJsonObject settings = step.settings;
    settings.insert(u"tasks", settings.value(u"tasks").toArray() << probe);
    return settings;
}

void ValueProbe::addTo(RunStart &request, const RunStep &step) const
{
    if (!request.only.isEmpty() && !sourcesIn(step).isEmpty())
        request.only.append(probeKey());
    request.helperTasks.insert(probeKey());
}

RunRecord ValueProbe::applyTo(RunRecord record, const RunStep &step) const
{
    if (m_notebook.isEmpty())
        return record;
    for (const auto &[key, stub] : m_stubs.asKeyValueRange()) {
        if (record.tasks.value(key).state == State::Success)
            record.tasks[key].values = stub.values;
    }
    if (isNeeded()) {
        const TaskRecord probe = record.tasks.take(probeKey());
        takeValues(probe, step, record);
        judgeOwnTasks(record, m_job, probe.state);
    }
    addLoopInputs(record, m_job);
    return record;
}

void ValueProbe::takeValues(const TaskRecord &probe, const RunStep &step, RunRecord &record) const
{
    const QJsonValue answer = parseJson(probe.output.value_or(QString()).toUtf8()).value_or(QJsonValue());
    const QString cause = probe.error ? probe.error->message : stateName(probe.state);
    for (const QString &key : m_wanted.keys()) {
        if (record.tasks.value(key).attempts.isEmpty())
            continue;
        if (answer[key].isObject()) {
            record.tasks[key].values = toTextMap(answer[key]);
        } else if (hasEnded(record.result) && !probe.awaitsOutputs) {
            const QString sentence = Tr::tr("The task values of '%1' could not be read: %2").arg(key, cause);
            // Fail the run, because otherwise an expectation that a value is missing would pass by mistake.
            if (mentionsValues(step.expect[u"tasks"][key]))
                record.failures.append({u"tasks.%1.values"_s.arg(key), Tr::tr("task values"), sentence});
            else
                record.notices.append({u"output"_s, key, sentence});
        }
    }
}

} // namespace flowbench
