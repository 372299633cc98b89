#include "core/databricks/preflight/reach.h"

#include "core/databricks/preflight/data_names.h"
#include "core/model/jobs/parameters.h"
#include "core/model/jobs/references.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"
#include "core/run/deploy/resource_references.h"

namespace flowbench::preflight {
namespace {

/// Returns the tasks that may run. A forecast assumes that tasks succeed, so failure handlers are added here.
QSet<QString> possibleTasks(const Job &job, const QHash<QString, Forecast> &forecasts)
{
    QSet<QString> possible;
    QSet<QString> afterFailure;
    for (const Task *task : job.inRunOrder()) {
        const Forecast forecast = forecasts.value(task->key);
        const bool handlesFailures =
            task->runIf == RunIf::AllDone || task->runIf == RunIf::AtLeastOneFailed || task->runIf == RunIf::AllFailed;
        const auto mayLeadHere = [&](const Dependency &above) {
            return handlesFailures || afterFailure.contains(above.taskKey);
        };
        if (forecast.kind == Forecast::Kind::Disabled || forecast.kind == Forecast::Kind::NotSelected)
            continue;
        if (!forecast.mayRun() && std::ranges::any_of(task->dependsOn, mayLeadHere))
            afterFailure.insert(task->key);
        if (forecast.mayRun() || afterFailure.contains(task->key))
            possible.insert(task->key);
    }
    return possible;
}

class TaskWalker {
public:
    explicit TaskWalker(const ReviewInput &subject) : m_subject(subject), m_references(subject.bundle, {}) {}

    [[nodiscard]] QList<ReachedTask> walk()
    {
        ReachedTask start;
        for (const RunStep &step : m_subject.copy.steps) {
            addHelpers(step.given.jobs, step.field + JsonPath{u"given"_s, u"jobs"_s}, start);
            ++start.phase;
            addJob(m_subject.scenario.job(), step.settings, step.parameters, start);
            ++start.step;
        }
        addHelpers(m_subject.spec.teardownJobs, {u"teardown"_s, u"jobs"_s}, start);
        return m_tasks;
    }

private:
    void addHelpers(const QStringList &keys, const JsonPath &field, ReachedTask &start)
    {
        for (const QString &key : keys) {
            ++start.phase;
            ReachedTask helper = start;
            helper.helperField = field;
            helper.helperJob = key;
            addJob(key, m_subject.bundle.jobSettings(key), {}, helper);
        }
    }

    [[nodiscard]] QString resolved(const QString &text, const TextMap &parameters, bool isOwn)
    {
        const QString deployed = text.contains(u"${") ? m_references.resolve(text).value_or(text) : text;
        return substitute(deployed, [&](const Reference &reference) -> QString {
            const QStringList &path = reference.path;
            if (reference.startsWith({u"job"_s, u"parameters"_s}))
                return parameters.value(path.value(2), unknownText);
            const bool isValue = isOwn && path.first() == u"tasks" && path.value(2) == u"values";
            const QString json = isValue ? m_subject.copy.stubs.value(path[1]).values.value(path.value(3)) : QString();
            return parseJson(json.toUtf8()).map(plainText).value_or(unknownText);
        });
    }

    [[nodiscard]] QJsonObject resolved(const QJsonObject &settings, const TextMap &parameters, bool isOwn)
    {
        return mapTexts(settings,
                        [&](const QString &text, const JsonPath &) { return resolved(text, parameters, isOwn); })
            .toObject();
    }

    /// `above` is the task that starts the job. For a top-level job it has only the step, phase and helper fields.
    void addJob(const QString &key, const QJsonObject &settings, const TextMap &given, const ReachedTask &above)
    {
        const auto job = std::make_shared<const Job>(settings);
        const bool isOwn = above.helperJob.isEmpty() && above.chain.isEmpty();
        TextMap parameters;
        for (const JobParameter &parameter : job->parameters())
            parameters.insert(parameter.name, resolved(parameter.defaultValue, {}, false));
        parameters.insert(given);
        const QSet<QString> possible =
            possibleTasks(*job, isOwn ? m_subject.copy.steps[above.step].forecasts : childForecasts(*job, given));
        m_callers.append(key);
        for (const Task *next : job->inRunOrder()) {
            const Task &outer = *next;
            const Task &task = outer.body ? *outer.body : outer;
            if (!possible.contains(outer.key) || task.isCondition()
                || (isOwn && m_subject.copy.stubs.contains(task.key)))
                continue;
            ReachedTask reached = above;
            reached.task = task;
            reached.kindSettings =
                resolved(pushDownJobParameters(task, parameters).value(task.kindKey()).toObject(), parameters, isOwn);
            reached.loopInputs = resolved(outer.kindSettings().value(u"inputs").toString(), parameters, isOwn);
            reached.chain.append({job, outer.key});
            reached.location = m_subject.bundle.locateInJob(key, task.path);
            reached.queryText.clear();
            if (isOwn) {
                const Task *original = m_subject.copy.original.taskOrBodyForKey(task.key);
                reached.owner = task.key;
                reached.location =
                    locateInOriginal(m_subject.bundle, m_subject.scenario, original ? original->path : JsonPath());
                reached.queryText = m_subject.copy.steps[above.step].queryFiles.value(task.codePath());
            }
            addTask(reached);
        }
        m_callers.removeLast();
    }

    /// If a parameter is known only at run time, no condition is decided, and only disabled tasks are ruled out.
    [[nodiscard]] static QHash<QString, Forecast> childForecasts(const Job &job, const TextMap &given)
    {
        QHash<QString, Forecast> forecasts = forecast(job, {given});
        if (given.values().join(QString()).contains(unknownText))
            forecasts.removeIf([](const auto &entry) { return entry.value().kind != Forecast::Kind::Disabled; });
        return forecasts;
    }

    void addTask(ReachedTask reached)
    {
        const Task &task = reached.task;
        const QString noun = task.isRunJob() ? u"job"_s : task.type;
        reached.resourceKey = resourceKeyOf(task.kindSettings().value(noun + u"_id"_s));
        const QJsonObject resource = m_subject.bundle.resourceSettings(noun + u's', reached.resourceKey);
        if (resource.isEmpty())
            reached.resourceKey.clear();
        reached.resource = task.isRunJob() ? QJsonObject() : resolved(resource, {}, false);
        m_tasks.append(reached);
        if (!task.isRunJob() || resource.isEmpty() || m_callers.contains(reached.resourceKey))
            return;
        const TextMap parameters = toTextMap(reached.kindSettings.value(u"job_parameters"));
        // Skip repeated visits: a chain of jobs that each start the next one twice would take exponential time.
        const QByteArray visit =
            compactJson(QJsonArray{reached.phase, reached.owner, reached.resourceKey, toJsonObject(parameters)});
        if (m_visits.contains(visit))
            return;
        m_visits.insert(visit);
        reached.isCopy = m_subject.copiesChildren();
        addJob(reached.resourceKey, resource, parameters, reached);
    }

    const ReviewInput &m_subject;
    ResourceReferences m_references;
    QStringList m_callers;
    QSet<QByteArray> m_visits;
    QList<ReachedTask> m_tasks;
};

} // namespace

bool ReachedTask::runsAfter(const ReachedTask &other) const
{
    if (phase != other.phase)
        return phase > other.phase;
    for (qsizetype depth = 0; depth < std::min(chain.size(), other.chain.size()); ++depth) {
        if (chain[depth].key != other.chain[depth].key)
            return chain[depth].job->descendants(other.chain[depth].key).contains(chain[depth].key);
    }
    return false;
}

ReviewInput::ReviewInput(const Bundle &bundle, const Scenario &scenario)
    : bundle(bundle), scenario(scenario), spec(ScenarioSpec::read(scenario)), copy(makeCopy(bundle, scenario))
{
    if (!copy.steps.isEmpty())
        tasks = TaskWalker(*this).walk();
}

TextMap ReviewInput::configurationOf(const ReachedTask &reached) const
{
    TextMap configuration = toTextMap(reached.resource[u"configuration"]);
    if (copiesPipelineOf(reached))
        configuration.insert(copy.spec.configuration);
    return configuration;
}

bool ReviewInput::copiesPipelineOf(const ReachedTask &reached) const
{
    return reached.task.kind == TaskKind::Pipeline && !reached.resourceKey.isEmpty() && reached.isCopy
           && spec.copiesPipelines;
}

bool isInHiveMetastore(const QJsonObject &pipeline)
{
    const QString catalog = pipeline[u"catalog"].toString();
    return catalog.isEmpty() || catalog.compare(u"hive_metastore", Qt::CaseInsensitive) == 0;
}

} // namespace flowbench::preflight
