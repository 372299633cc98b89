#include "core/workspace/triggers/run_notifications.h"

#include "core/jobs/notifications.h"
#include "core/jobs/record_json.h"
#include "core/workspace/rest/router.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_attempts.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/loop_work.h"
#include "core/workspace/state/state_store.h"

namespace flowbench {
namespace {

qint64 durationSoFar(const Run &run)
{
    return (hasEnded(run.state()) ? run.endMs() : QDateTime::currentMSecsSinceEpoch()) - run.startMs();
}

void addAttempt(TaskRecord &task, const TaskRun &attempt)
{
    task.state = attempt.state();
    task.alertState = attempt.results().alertState;
    if (!wasPassedOver(attempt.state()))
        task.attempts.append({.state = attempt.state(), .durationMs = durationSoFar(attempt)});
    const auto *loop = dynamic_cast<const LoopWork *>(attempt.work());
    for (const TaskAttempts *iteration : loop ? loop->iterations() : QList<TaskAttempts *>()) {
        TaskRecord &record = task.iterations.emplace_back();
        for (const TaskRun *inner : iteration->attempts())
            addAttempt(record, *inner);
    }
}

/// `earlier` is what it told before a repair.
QJsonArray withTold(QJsonArray earlier, const JobRun &run)
{
    RunRecord record{.result = run.state(), .durationMs = durationSoFar(run)};
    for (const TaskRun *attempt : run.taskRuns())
        addAttempt(record.tasks[attempt->task().key], *attempt);
    for (const Notification &notification : notificationsFor(run.stored().job, record)) {
        if (!earlier.contains(notificationJson(notification)))
            earlier.append(notificationJson(notification));
    }
    return earlier;
}

} // namespace

void addRunNotifications(Router &router, Scheduler &scheduler, StateStore &state)
{
    const QString key = u"notifications"_s;
    const auto recorded = [&state, key](qint64 runId) {
        return state.find(key, QString::number(runId))[key].toArray();
    };
    QObject::connect(&scheduler, &Scheduler::runStarted, &scheduler, [=, &state](JobRun &run) {
        if (run.stored().sandbox.id != lastingSandboxId)
            return;
        QObject::connect(&run, &Run::ended, &run, [=, &state, &run] {
            if (const QJsonArray told = withTold(recorded(run.id()), run); !told.isEmpty())
                std::ignore = state.put(key, QString::number(run.id()), {{key, told}});
        });
    });
    router.add("GET /api/flowbench/1/runs/notifications", [=, &scheduler](const ApiCall &call) {
        return call.id(u"run_id")
            .and_then([&](qint64 id) { return scheduler.runForId(id); })
            .and_then([&](const Run *run) -> ApiResult {
                const auto *jobRun = qobject_cast<const JobRun *>(run);
                if (!jobRun)
                    return badInput(Tr::tr("Run %1 is a task's. Ask for its job run.").arg(run->id()));
                return QJsonObject{{key, withTold(recorded(run->id()), *jobRun)}};
            });
    });
}

} // namespace flowbench
