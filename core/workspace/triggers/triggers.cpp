#include "core/workspace/triggers/triggers.h"

#include "core/workspace/rest/router.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/state/state_store.h"
#include "core/workspace/triggers/run_notifications.h"
#include "core/workspace/triggers/triggers_api.h"

#include <QFileInfo>
#include <QFileSystemWatcher>

namespace flowbench {
namespace {

/// One more time than an advance may start runs, so that an advance over the limit is detected.
constexpr int plannedTimes = Triggers::maxRunsPerAdvance + 1;
/// Lets a burst of files or of new jobs be handled as one.
constexpr qint64 settleMs = 200;
/// Poll at least this often, since timers pause while the machine sleeps and the system may refuse to watch a folder.
constexpr qint64 longestSleepMs = 60'000;

constexpr qint64 retryMs = 5000;

QString memoryKind()
{
    return u"trigger"_s;
}

QString clockKind()
{
    return u"trigger_clock"_s;
}

QList<Trigger> triggersIn(const StoredJob &stored)
{
    return stored.sandbox.isPersistent() ? triggersOf(stored.job.settings()) : QList<Trigger>();
}

bool isDue(const ArmedTrigger &armed, qint64 timeMs)
{
    return armed.nextMs().value_or(timeMs + 1) <= timeMs;
}

} // namespace

Triggers::Triggers(Router &router, Scheduler &scheduler, StateStore &state)
    : m_scheduler(scheduler), m_state(state), m_fileWork(router.fileWork())
{
    const QJsonObject clock = state.find(clockKind(), persistentSandboxId.toString());
    m_enabled = clock[u"enabled"].toBool();
    m_offsetMs = clock[u"offset_ms"].toInteger();
    addTriggersApi(router, *this);
    addRunNotifications(router, scheduler);

    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Triggers::check);
    connect(&scheduler, &Scheduler::jobChanged, this, &Triggers::arm);
    connect(&scheduler, &Scheduler::runStarted, this, &Triggers::follow);
    armAll();
}

bool Triggers::keepsWorkspaceAwake() const
{
    return std::ranges::any_of(m_armed, &ArmedTrigger::mayStillFire);
}

qint64 Triggers::nowMs() const
{
    return QDateTime::currentMSecsSinceEpoch() + m_offsetMs;
}

QJsonObject Triggers::describe() const
{
    QList<StoredJob> jobs = m_scheduler.jobs();
    std::ranges::sort(jobs, {}, [](const StoredJob &stored) { return std::pair(stored.job.name(), stored.id); });
    QJsonArray entries;
    for (const StoredJob &stored : std::as_const(jobs)) {
        for (const Trigger &trigger : triggersIn(stored)) {
            QJsonObject entry{{u"job_id"_s, stored.id},
                              {u"name"_s, stored.job.name()},
                              {u"type"_s, trigger.type},
                              {u"paused"_s, trigger.paused}};
            QString problem = trigger.fault;
            if (const auto armed = m_armed.constFind(ArmedTrigger::idFor(stored.id, trigger));
                armed != m_armed.cend()) {
                problem = m_failures.value(armed.key(), armed->problem());
                if (const std::optional<qint64> nextMs = armed->nextMs())
                    entry.insert(u"next_ms", *nextMs);
            }
            if (!problem.isEmpty())
                entry.insert(u"problem", problem);
            entries.append(entry);
        }
    }
    return {{u"enabled"_s, m_enabled}, {u"now_ms"_s, nowMs()}, {u"jobs"_s, entries}};
}

Result<> Triggers::storeClock(bool enabled, qint64 offsetMs)
{
    TRY(m_state.put(clockKind(), persistentSandboxId.toString(),
                    {{u"enabled"_s, enabled}, {u"offset_ms"_s, offsetMs}}));
    m_enabled = enabled;
    m_offsetMs = offsetMs;
    return {};
}

Result<> Triggers::setEnabled(bool enabled)
{
    if (enabled == m_enabled)
        return {};
    TRY(storeClock(enabled, 0));
    armAll();
    check();
    return {};
}

Result<QList<qint64>> Triggers::advance(qint64 stepMs)
{
    if (!m_enabled)
        return fail(Error::Kind::Conflict, Tr::tr("Triggers are off. Turn them on first: flowbench triggers on"));
    const qint64 untilMs = nowMs() + stepMs;

    Armed advanced = m_armed;
    std::multimap<qint64, std::pair<QString, RunRequest>> byTime;
    for (auto armed = advanced.begin(); armed != advanced.end(); ++armed) {
        while (isDue(*armed, untilMs)) {
            if (std::ssize(byTime) == maxRunsPerAdvance) {
                return badInput(Tr::tr("That would start more than %1 runs. Advance the clock in smaller steps.")
                                    .arg(maxRunsPerAdvance));
            }
            const qint64 timeMs = armed->nextMs().value_or(untilMs);
            byTime.emplace(timeMs, std::pair(armed.key(), armed->fire()));
        }
    }
    TRY(storeClock(true, m_offsetMs + stepMs));
    m_armed = advanced;
    QList<std::pair<QString, RunRequest>> firings;
    for (const auto &[timeMs, firing] : byTime)
        firings.append(firing);
    checkWithin(0);
    return start(firings);
}

void Triggers::remember(const QString &id)
{
    const auto armed = m_armed.constFind(id);
    const Result<> stored =
        armed == m_armed.cend() ? m_state.remove(memoryKind(), id) : m_state.put(memoryKind(), id, armed->memory());
    if (!stored)
        m_failures.insert(id, stored.error().message);
}

void Triggers::armAll()
{
    for (const StoredJob &stored : m_scheduler.jobs())
        arm(stored.id);
}

void Triggers::arm(qint64 jobId)
{
    QSet<QString> dropped;
    for (const auto &[id, armed] : m_armed.asKeyValueRange()) {
        if (armed.jobId() == jobId)
            dropped.insert(id);
    }
    const Result<StoredJob> stored = m_scheduler.jobForId(jobId);
    for (const Trigger &trigger : m_enabled &&stored ? triggersIn(*stored) : QList<Trigger>()) {
        if (trigger.paused || !trigger.fault.isEmpty())
            continue;
        const QString id = ArmedTrigger::idFor(jobId, trigger);
        dropped.remove(id);
        ArmedTrigger armed(*stored, trigger, m_state.find(memoryKind(), id), nowMs());
        if (!m_scheduler.activeRunsOf(jobId).isEmpty())
            armed.noteJobIsBusy();
        m_armed.insert(id, armed);
        // Queue the first scan now, so that a file which the client uploads next comes after it and counts as new.
        m_fileWork.add([one = Armed{{id, armed}}] { return ArmedTrigger::pollTriggers(one, 0, 0); },
                       [this](const QMap<QString, TriggerPollResult> &found) { take(found); });
        remember(id);
        checkWithin(settleMs);
    }
    for (const QString &id : std::as_const(dropped)) {
        m_armed.remove(id);
        m_failures.remove(id);
        remember(id);
    }
}

void Triggers::follow(JobRun &run)
{
    const qint64 jobId = run.stored().id;
    const auto update = [this, &run, jobId] {
        if (m_armed.isEmpty())
            return;
        const bool isIdle =
            hasEnded(run.state()) && std::ranges::all_of(m_scheduler.activeRunsOf(jobId), hasEnded, &Run::state);
        for (ArmedTrigger &armed : m_armed) {
            if (armed.jobId() == jobId && isIdle) {
                armed.noteJobIsIdle(run.state(), nowMs());
                checkWithin(settleMs);
            } else if (armed.jobId() == jobId) {
                armed.noteJobIsBusy();
            }
        }
    };
    update();
    connect(&run, &Run::ended, this, update);
}

void Triggers::refresh(qint64 aheadMs, const std::function<void()> &done)
{
    const qint64 untilMs = aheadMs > 0 ? nowMs() + aheadMs + longestSleepMs : 0;
    m_fileWork.add([armed = m_armed, untilMs] { return ArmedTrigger::pollTriggers(armed, untilMs, plannedTimes); },
                   [this, done](const QMap<QString, TriggerPollResult> &all) {
                       take(all);
                       QSet<QString> folders;
                       for (const TriggerPollResult &findings : all)
                           folders += findings.folders;
                       watch(folders);
                       done();
                   });
}

void Triggers::take(const QMap<QString, TriggerPollResult> &all)
{
    for (const auto &[id, findings] : all.asKeyValueRange()) {
        if (const auto armed = m_armed.find(id);
            armed != m_armed.end() && armed->take(findings, nowMs(), plannedTimes)) {
            remember(id);
            checkWithin(settleMs);
        }
    }
}

void Triggers::watch(const QSet<QString> &folders)
{
    if (!m_watcher && folders.isEmpty())
        return;
    if (!m_watcher) {
        m_watcher = new QFileSystemWatcher(this);
        connect(m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] { checkWithin(settleMs); });
    }
    QSet<QString> missing;
    for (QString folder : folders) {
        while (!QFileInfo(folder).isDir())
            folder = QFileInfo(folder).path();
        missing.insert(folder);
    }
    for (const QString &folder : m_watcher->directories()) {
        if (!missing.remove(folder))
            m_watcher->removePath(folder);
    }
    // Check again, since a file may have arrived between the scan of a folder and the start of its watch.
    if (!missing.isEmpty() && m_watcher->addPaths(missing.values()).size() < missing.size())
        checkWithin(settleMs);
}

void Triggers::checkWithin(qint64 delayMs)
{
    const int delay = static_cast<int>(std::clamp(delayMs, qint64(0), longestSleepMs));
    if (!m_timer.isActive() || m_timer.remainingTime() > delay)
        m_timer.start(delay);
}

void Triggers::check()
{
    if (std::exchange(m_isChecking, true))
        return checkWithin(settleMs);
    refresh(0, [this] {
        m_isChecking = false;
        fireWhatIsDue();
    });
}

void Triggers::fireWhatIsDue()
{
    const qint64 timeMs = nowMs();
    QList<std::pair<QString, RunRequest>> firings;
    for (auto armed = m_armed.begin(); armed != m_armed.end(); ++armed) {
        if (isDue(*armed, timeMs)) {
            firings.emplace_back(armed.key(), armed->fire());
            armed->skipTimesUntil(timeMs); // One run covers all times missed while the machine slept.
        }
    }
    std::ignore = start(firings);
    for (const ArmedTrigger &armed : std::as_const(m_armed))
        checkWithin(armed.nextMs().value_or(timeMs + (armed.lacksTimes() ? retryMs : longestSleepMs)) - nowMs());
}

QList<qint64> Triggers::start(const QList<std::pair<QString, RunRequest>> &firings)
{
    QList<qint64> runIds;
    QSet<QString> fired;
    for (const auto &[id, request] : firings) {
        fired.insert(id);
        m_failures.remove(id);
        if (const Result<JobRun *> run = m_scheduler.startRun(request))
            runIds.append((*run)->id());
        else
            m_failures.insert(id, run.error().message);
    }
    for (const QString &id : std::as_const(fired))
        remember(id);
    return runIds;
}

} // namespace flowbench
