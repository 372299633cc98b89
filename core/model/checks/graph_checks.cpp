#include "core/model/checks/findings.h"

#include "core/model/jobs/run_rules.h"
#include "core/run/deploy/deployment.h"

#include <QSet>

namespace flowbench::checks {
namespace {

using Outcomes = QMap<QString, bool>;

/// Returns the outcome of a condition on two literals, else nullopt. One with a `${variable}` is a deliberate switch.
std::optional<bool> fixedOutcome(const Findings &findings, const QString &key, const Task &condition)
{
    for (const QString &side : {u"left"_s, u"right"_s}) {
        if (plainText(condition.kindSettings().value(side)).contains(u"{{"))
            return std::nullopt;
        const SourceLocation place =
            findings.bundle.locateInJob(key, condition.path + JsonPath{condition.kindKey(), side});
        const QString line = fileLines(findings.bundle.root, place.file).value(place.line - 1);
        if (!line.contains(side) || line.contains(u"${"))
            return std::nullopt;
    }
    const Result<bool> outcome = evaluateCondition(condition.kindSettings());
    return outcome ? std::optional(*outcome) : std::nullopt;
}

void checkReachable(Findings &findings, const QString &key, const Job &job)
{
    QHash<QString, Outcomes> needs;
    for (const Task *task : job.inRunOrder()) {
        // With any other run_if, a task can run although one of its dependencies did not.
        if (task->runIf != RunIf::AllSuccess)
            continue;
        Outcomes needed;
        QString why;
        const auto need = [&](const QString &condition, bool outcome) {
            if (needed.value(condition, outcome) != outcome)
                why = Tr::tr("it needs the condition '%1' to be both true and false. run_if: AT_LEAST_ONE_SUCCESS "
                             "joins two branches.")
                          .arg(condition);
            needed.insert(condition, outcome);
        };
        for (const Dependency &dependency : task->dependsOn) {
            const Task *upstream = job.taskForKey(dependency.taskKey);
            if (!upstream)
                continue;
            const Outcomes inherited = needs.value(upstream->key);
            for (auto entry = inherited.begin(); entry != inherited.end(); ++entry)
                need(entry.key(), entry.value());
            if (!dependency.outcome || !upstream->isCondition())
                continue;
            need(upstream->key, *dependency.outcome);
            if (fixedOutcome(findings, key, *upstream) == !*dependency.outcome)
                why = Tr::tr("the condition '%1' always takes its other branch.").arg(upstream->key);
        }
        if (why.isEmpty()) {
            needs.insert(task->key, needed);
        } else {
            findings.warn(u"never-runs"_s, findings.bundle.locateInJob(key, task->path + JsonPath{u"task_key"_s}),
                          Tr::tr("Task '%1' can never run: %2").arg(task->key, why));
        }
    }
}

/// Follows Run Job tasks from the last job of `trail`, and reports each task that starts a job already in `trail`.
void followCalls(Findings &findings, const QStringList &trail, QSet<QString> &visited)
{
    visited.insert(trail.last());
    const Job job = findings.jobs.value(trail.last());
    for (const Task *task : job.tasksAndBodies()) {
        for (const QString &called : jobsCalledBy(*task)) {
            if (trail.contains(called)) {
                findings.error(
                    u"job-cycle"_s,
                    findings.bundle.locateInJob(trail.last(), task->path + JsonPath{task->kindKey(), u"job_id"_s}),
                    Tr::tr("These jobs start each other: %1.")
                        .arg((trail.mid(trail.indexOf(called)) << called).join(u" -> ")));
            } else if (!visited.contains(called)) {
                followCalls(findings, trail + QStringList{called}, visited);
            }
        }
    }
}

} // namespace

void checkGraphs(Findings &findings)
{
    QSet<QString> visited;
    for (const QString &key : findings.jobs.keys()) {
        checkReachable(findings, key, findings.jobs.value(key));
        if (!visited.contains(key))
            followCalls(findings, {key}, visited);
    }
}

} // namespace flowbench::checks
