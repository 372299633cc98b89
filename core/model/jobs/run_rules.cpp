#include "core/model/jobs/run_rules.h"

#include <cmath>

namespace flowbench {
namespace {

/// A task's dependencies, grouped by how they ended.
struct Upstream {
    QStringList succeeded;
    QStringList failed;
    QStringList excluded;
    QStringList unmet; ///< Conditions that had the other outcome.
    bool onlyCancellations = true;
};

Upstream sortDependencies(const Task &task, const std::function<TaskEnding(const QString &)> &endingOf)
{
    Upstream upstream;
    for (const Dependency &dependency : task.dependsOn) {
        const auto [state, outcome] = endingOf(dependency.taskKey);
        if (state == State::Disabled)
            continue;
        if (countsAsFailure(state)) {
            upstream.failed.append(dependency.taskKey);
            upstream.onlyCancellations &= state == State::Canceled || state == State::UpstreamCanceled;
        } else if (state == State::Excluded) {
            upstream.excluded.append(dependency.taskKey);
        } else if (dependency.outcome && outcome && *dependency.outcome != *outcome) {
            upstream.unmet.append(dependency.taskKey);
        } else {
            upstream.succeeded.append(dependency.taskKey);
        }
    }
    return upstream;
}

Skip afterFailure(const Upstream &upstream)
{
    if (upstream.onlyCancellations)
        return {State::UpstreamCanceled, u"An upstream task was cancelled."_s, upstream.failed.first()};
    return {State::UpstreamFailed, u"An upstream task failed."_s, upstream.failed.first()};
}

Skip branchNotTaken(const Upstream &upstream)
{
    if (upstream.unmet.isEmpty())
        return {State::Excluded, u"Excluded because its dependencies were excluded."_s, upstream.excluded.value(0)};
    const QString condition = upstream.unmet.first();
    return {State::Excluded, u"Excluded because its conditional dependency on %1 was not met."_s.arg(condition),
            condition};
}

std::optional<QString> disablingDependency(const Task &task, const TextMap &disabled)
{
    QStringList causes;
    for (const Dependency &dependency : task.dependsOn) {
        if (disabled.contains(dependency.taskKey))
            causes.append(disabled.value(dependency.taskKey));
    }
    const bool needsAll = task.runIf == RunIf::AllSuccess || task.runIf == RunIf::AllFailed;
    if (causes.isEmpty() || task.runIf == RunIf::AllDone || (!needsAll && causes.size() < task.dependsOn.size()))
        return std::nullopt;
    return causes.first();
}

} // namespace

TextMap disabledTasks(const Job &job, const QSet<QString> &named)
{
    TextMap disabled;
    for (const Task *task : job.inRunOrder()) {
        if (named.contains(task->key))
            continue;
        if (const std::optional<QString> cause = task->disabled ? task->key : disablingDependency(*task, disabled))
            disabled.insert(task->key, *cause);
    }
    return disabled;
}

std::optional<Skip> reasonToSkip(const Task &task, const std::function<TaskEnding(const QString &)> &endingOf)
{
    const Upstream upstream = sortDependencies(task, endingOf);
    const QStringList passedOver = upstream.excluded + upstream.unmet;
    if (passedOver.isEmpty() && upstream.succeeded.isEmpty() && upstream.failed.isEmpty())
        return std::nullopt;
    if (passedOver.size() == task.dependsOn.size())
        return branchNotTaken(upstream);

    const bool anyFailed = !upstream.failed.isEmpty();
    const QStringList notFailed = upstream.succeeded + passedOver;
    const Skip handlerNotNeeded{State::Excluded, u"One or more upstream tasks succeeded"_s, notFailed.value(0)};
    switch (task.runIf) {
    case RunIf::AllSuccess:
        if (anyFailed)
            return afterFailure(upstream);
        return upstream.unmet.isEmpty() ? std::nullopt : std::optional(branchNotTaken(upstream));
    case RunIf::AtLeastOneSuccess:
        // An excluded task counts as a success; a condition with the other outcome does not.
        if (!upstream.succeeded.isEmpty() || !upstream.excluded.isEmpty())
            return std::nullopt;
        return anyFailed ? afterFailure(upstream) : branchNotTaken(upstream);
    case RunIf::NoneFailed:
        return anyFailed ? std::optional(afterFailure(upstream)) : std::nullopt;
    case RunIf::AtLeastOneFailed:
        return anyFailed ? std::nullopt : std::optional(handlerNotNeeded);
    case RunIf::AllFailed:
        return notFailed.isEmpty() ? std::nullopt : std::optional(handlerNotNeeded);
    case RunIf::AllDone:
        break;
    }
    return std::nullopt;
}

State jobResult(const Job &job, const std::function<State(const QString &)> &stateOf)
{
    State result = State::Skipped;
    for (const Task &task : job.tasks()) {
        const State state = stateOf(task.key);
        if (countsAsFailure(state) && job.dependents(task.key).isEmpty())
            return State::Failed;
        if (countsAsFailure(state))
            result = State::SuccessWithFailures;
        else if (state != State::Disabled && result == State::Skipped)
            result = State::Success;
    }
    return result;
}

QStringList conditionOperators()
{
    return {u"EQUAL_TO"_s,  u"NOT_EQUAL"_s,         u"GREATER_THAN"_s, u"GREATER_THAN_OR_EQUAL"_s,
            u"LESS_THAN"_s, u"LESS_THAN_OR_EQUAL"_s};
}

Result<bool> evaluateCondition(const QJsonObject &condition)
{
    const QString op = condition[u"op"].toString();
    const QStringList operands{plainText(condition[u"left"]), plainText(condition[u"right"])};
    if (!conditionOperators().contains(op))
        return badInput(Tr::tr("'%1' is not a condition operator.").arg(op));
    if (op == u"EQUAL_TO" || op == u"NOT_EQUAL")
        return (operands[0] == operands[1]) == (op == u"EQUAL_TO");

    QList<double> numbers;
    for (const QString &operand : operands) {
        bool isNumber = false;
        numbers.append(operand.toDouble(&isNumber));
        if (!isNumber || std::isnan(numbers.last()))
            return badInput(Tr::tr("%1 compares numbers, and '%2' is not one.").arg(op, operand));
    }
    if (numbers[0] == numbers[1])
        return op.endsWith(u"_OR_EQUAL");
    return (numbers[0] > numbers[1]) == op.startsWith(u"GREATER");
}

bool isServerlessCode(const Task &task)
{
    const TaskTraits::Compute compute = task.traits().compute;
    return (compute == TaskTraits::Compute::Optional || compute == TaskTraits::Compute::Required)
           && !task.settings.contains(u"job_cluster_key") && !task.settings.contains(u"new_cluster")
           && !task.settings.contains(u"existing_cluster_id")
           && (task.kind != TaskKind::Notebook || !task.kindSettings().contains(u"warehouse_id"));
}

bool shouldRetry(const Task &task, State state, qsizetype attemptCount)
{
    if (task.isCondition() || task.isLoop())
        return false;
    qint64 retries = task.settings[u"max_retries"].toInteger();
    if (state == State::Failed && retries == 0 && isServerlessCode(task)
        && !task.settings[u"disable_auto_optimization"].toBool())
        retries = 1;
    const bool retriable =
        state == State::Failed || (state == State::TimedOut && task.settings[u"retry_on_timeout"].toBool());
    return retriable && (retries < 0 || attemptCount <= retries);
}

} // namespace flowbench
