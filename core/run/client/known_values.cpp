#include "core/run/client/known_values.h"

#include "core/model/jobs/loop_inputs.h"
#include "core/model/jobs/parameters.h"
#include "core/model/jobs/reference_values.h"

namespace flowbench {
namespace {

bool isJobParameter(const Reference &reference)
{
    return reference.path.size() == 3 && reference.startsWith({u"job"_s, u"parameters"_s});
}

std::optional<TaskFacts> factsOf(const RunRecord &record, const QString &key)
{
    const auto task = record.tasks.constFind(key);
    if (task == record.tasks.cend())
        return std::nullopt;
    return TaskFacts{.key = key,
                     .runId = task->runId,
                     .executionCount = task->attempts.size(),
                     .state = task->state,
                     .values = task->values,
                     .rows = task->sql ? std::optional(task->sql->table) : std::nullopt};
}

/// Resolves the references that `isKnown` picks, and leaves the others.
QString resolvedIn(const QString &text, const ReferenceScope &scope, bool (*isKnown)(const Reference &))
{
    return substitute(text, [&](const Reference &reference) -> std::optional<QString> {
        const Result<QString> value = isKnown(reference) ? referenceValue(reference, scope) : cancelled();
        return value ? std::optional(*value) : std::nullopt;
    });
}

} // namespace

void resolveJobParameters(RunRecord &record, const QString &triggerType)
{
    const ReferenceScope scope{.jobId = record.jobId,
                               .jobName = record.name,
                               .jobRunId = record.runId,
                               .startTime = QDateTime::fromMSecsSinceEpoch(record.startedMs, Qt::UTC),
                               .trigger = {triggerType.toLower()}};
    for (QString &value : record.parameters) {
        value = resolvedIn(value, scope, [](const Reference &reference) {
            static const QStringList names =
                u"job.id job.name job.run_id job.trigger.type job_id parent_run_id start_date start_time"_s.split(u' ');
            return names.contains(reference.name()) || reference.startsWith({u"job"_s, u"start_time"_s});
        });
    }
}

bool hasReferences(const QJsonValue &value)
{
    bool isFound = false;
    std::ignore = mapTexts(value, [&](const QString &text, const JsonPath &) {
        isFound = isFound || !findReferences(text).isEmpty();
        return text;
    });
    return isFound;
}

QJsonValue predictedParameters(const Task &task, const TextMap &jobParameters)
{
    const QJsonObject kind = task.kindSettings();
    const QJsonValue own = task.isCondition() ? QJsonObject{{u"left"_s, kind[u"left"]}, {u"right"_s, kind[u"right"]}}
                                              : ownParameters(task.kind, kind);
    if (own.isUndefined())
        return own;
    const ReferenceScope scope{.jobParameters = jobParameters};
    const QJsonValue resolved =
        mapTexts(own, [&](const QString &text, const JsonPath &) { return resolvedIn(text, scope, isJobParameter); });
    if (!receivesJobParameters(task))
        return resolved;
    TextMap merged = toTextMap(resolved);
    merged.insert(jobParameters);
    return toJsonObject(merged);
}

void addLoopInputs(RunRecord &record, const Task &loop)
{
    const ReferenceScope scope{.jobParameters = record.parameters,
                               .otherTask = [&](const QString &key) { return factsOf(record, key); }};
    const QString inputs =
        resolvedIn(loop.kindSettings().value(u"inputs").toString(), scope, [](const Reference &reference) {
            return isJobParameter(reference) || reference.path.first() == u"tasks";
        });
    if (!record.tasks.contains(loop.key) || hasReferences(inputs))
        return;
    const QStringList items = loopItems(inputs).value_or(QStringList());
    QList<TaskRecord> &iterations = record.tasks[loop.key].iterations;
    for (qsizetype index = 0; iterations.size() <= items.size() && index < iterations.size(); ++index)
        iterations[index].input = items[index];
}

void addLoopInputs(RunRecord &record, const Job &job)
{
    for (const Task &task : job.tasks()) {
        if (task.isLoop())
            addLoopInputs(record, task);
    }
}

std::optional<QString> inputAmong(const QJsonValue &written, const QJsonValue &received)
{
    std::optional<QString> input;
    std::ignore = mapTexts(written, [&](const QString &text, const JsonPath &path) {
        const QList<Reference> references = findReferences(text);
        if (references.size() != 1 || references[0].length != text.size() || references[0].name() != u"input")
            return text;
        const QJsonValue value = received.isArray() ? received[path.last().toInt()] : received[path.last()];
        // Strings and numbers both arrive as text, so only an object can be recognised as JSON.
        if (value.isString() && value != text) {
            const bool isObject = parseJson(value.toString().toUtf8()).value_or(QJsonValue()).isObject();
            input = isObject ? value.toString() : QString::fromUtf8(compactJson(value));
        }
        return text;
    });
    return input;
}

} // namespace flowbench
