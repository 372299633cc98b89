#include "core/workspace/triggers/armed_trigger.h"

#include "core/model/jobs/trigger_preview.h"

namespace flowbench {
namespace {

using Kind = Trigger::Kind;

constexpr qint64 minuteMs = 60'000;

QSet<QString> toTextSet(const QJsonValue &array)
{
    const QStringList texts = toTextList(array);
    return {texts.begin(), texts.end()};
}

std::optional<qint64> readTime(const QJsonValue &json)
{
    return readOptional(json, [](const QJsonValue &time) { return time.toInteger(); });
}

} // namespace

ArmedTrigger::ArmedTrigger(const StoredJob &job, Trigger trigger, const QJsonObject &memory, qint64 nowMs)
    : m_jobId(job.id), m_sandbox(job.sandbox), m_trigger(std::move(trigger)),
      m_settings(settingsOf(m_trigger, job.job.settings())), m_afterMs(nowMs), m_restartMs(nowMs)
{
    if (memory[u"settings"] == m_settings)
        restore(memory);
    skipTimesUntil(nowMs);
}

QString ArmedTrigger::idFor(qint64 jobId, const Trigger &trigger)
{
    return QString::number(jobId) + u'/' + trigger.path.join(u'/');
}

QJsonObject ArmedTrigger::memory() const
{
    QJsonObject commits;
    for (const auto &[table, commit] : m_commits.asKeyValueRange())
        commits.insert(table, QJsonObject{{u"version"_s, commit.version}, {u"time_ms"_s, commit.timeMs}});
    return {{u"settings"_s, m_settings},
            {u"after_ms"_s, m_afterMs},
            {u"has_looked"_s, m_hasLooked},
            {u"files"_s, QJsonArray::fromStringList(m_files.values())},
            {u"commits"_s, commits},
            {u"last_change_ms"_s, optionalJson(m_gate.lastChangeMs)},
            {u"last_fired_ms"_s, optionalJson(m_gate.lastFiredMs)},
            {u"changed_tables"_s, QJsonArray::fromStringList(m_gate.changedTables.values())}};
}

void ArmedTrigger::restore(const QJsonValue &memory)
{
    m_afterMs = memory[u"after_ms"].toInteger(m_afterMs);
    m_hasLooked = memory[u"has_looked"].toBool();
    m_files = toTextSet(memory[u"files"]);
    for (const QString &table : m_trigger.tables) {
        const QJsonValue commit = memory[u"commits"][table];
        m_commits.insert(table, {commit[u"version"].toInteger(-1), commit[u"time_ms"].toInteger()});
    }
    m_gate = {readTime(memory[u"last_change_ms"]), readTime(memory[u"last_fired_ms"]),
              toTextSet(memory[u"changed_tables"])};
}

std::optional<qint64> ArmedTrigger::nextMs() const
{
    if (m_trigger.kind == Kind::Continuous)
        return m_restartMs;
    return m_upcoming.isEmpty() ? m_gate.dueMs(m_trigger) : m_upcoming.first();
}

bool ArmedTrigger::lacksTimes() const
{
    return (m_trigger.kind == Kind::Cron || m_trigger.kind == Kind::Periodic) && !m_scheduleEnds
           && m_upcoming.isEmpty();
}

QMap<QString, TriggerPollResult> ArmedTrigger::pollTriggers(const QMap<QString, ArmedTrigger> &triggers, qint64 untilMs,
                                                            int count)
{
    QMap<QString, TriggerPollResult> all;
    QStringList asking;
    QList<CronQuery> queries;
    for (const auto &[id, armed] : triggers.asKeyValueRange()) {
        const Trigger &trigger = armed.m_trigger;
        TriggerPollResult &findings = all[id] = {armed.m_settings};
        if (trigger.kind == Kind::FileArrival)
            findings.files = filesAt(armed.m_sandbox, trigger.location, findings.folders);
        for (const QString &table : trigger.tables)
            findings.commits.insert(
                table, lastDataCommit(armed.m_sandbox, table, armed.m_commits.value(table), findings.folders));
        if (count == 0 || armed.m_scheduleEnds || (!armed.m_upcoming.isEmpty() && armed.m_upcoming.last() > untilMs))
            continue;
        if (trigger.kind == Kind::Periodic)
            findings.times = scheduledTimes(trigger, armed.m_afterMs, count);
        if (trigger.kind == Kind::Cron) {
            asking.append(id);
            queries.append({trigger.cron, trigger.timeZone, armed.m_afterMs});
        }
    }
    const QList<CronTimes> answers = nextCronTimes(queries, count);
    for (qsizetype index = 0; index < asking.size(); ++index)
        all[asking[index]].times = answers[index];
    return all;
}

bool ArmedTrigger::take(const TriggerPollResult &findings, qint64 nowMs, int count)
{
    if (findings.settings != m_settings)
        return false;
    if (findings.times)
        takeTimes(*findings.times, count);
    if (m_trigger.kind == Kind::FileArrival)
        return takeFiles(findings.files, nowMs);
    return m_trigger.kind == Kind::TableUpdate && takeCommits(findings.commits, nowMs);
}

void ArmedTrigger::takeTimes(const CronTimes &times, int count)
{
    m_problem = times ? QString() : times.error().message;
    // Only an invalid expression ends the schedule. If Java failed to start, it may work on the next try.
    m_scheduleEnds = times ? times->size() < count : times.error().kind == Error::Kind::BadInput;
    m_upcoming = times.value_or(m_upcoming);
    // The trigger may have fired while these times were being computed.
    m_upcoming.removeIf([this](qint64 timeMs) { return timeMs <= m_afterMs; });
}

void ArmedTrigger::skipTimesUntil(qint64 nowMs)
{
    m_upcoming.removeIf([nowMs](qint64 timeMs) { return timeMs <= nowMs; });
    const qint64 stepMs = std::max(m_trigger.periodMs, qint64(1));
    if (nowMs > m_afterMs)
        m_afterMs += (nowMs - m_afterMs) / stepMs * stepMs;
}

bool ArmedTrigger::takeFiles(const Result<QSet<QString>> &files, qint64 nowMs)
{
    m_problem = files ? QString() : files.error().message;
    if (!files || (m_hasLooked && *files == m_files))
        return false;
    if (m_hasLooked && !m_files.contains(*files))
        m_gate.noteChange(nowMs);
    m_files = *files;
    m_hasLooked = true;
    return true;
}

bool ArmedTrigger::takeCommits(const QMap<QString, Result<TableCommit>> &commits, qint64 nowMs)
{
    bool hasChanged = !m_hasLooked;
    m_problem.clear();
    for (const auto &[table, commit] : commits.asKeyValueRange()) {
        if (!commit)
            m_problem = commit.error().message;
        if (!commit || commit->version < 0 || *commit == m_commits.value(table))
            continue;
        m_commits.insert(table, *commit);
        hasChanged = true;
        if (m_hasLooked)
            m_gate.noteChange(nowMs, table);
    }
    m_hasLooked = true;
    return hasChanged;
}

TextMap ArmedTrigger::tableValues() const
{
    TextMap values;
    QJsonArray updated;
    for (const QString &table : m_trigger.tables) {
        if (m_gate.changedTables.contains(table))
            updated.append(table);
        const TableCommit commit = m_commits.value(table);
        if (commit.version < 0)
            continue;
        QStringList prefixes{Reference{{u"table_update"_s, table}}.name()};
        if (m_trigger.tables.size() == 1)
            prefixes.append(u"table_update"_s);
        const QDateTime time = QDateTime::fromMSecsSinceEpoch(commit.timeMs, Qt::UTC);
        for (const QString &prefix : std::as_const(prefixes)) {
            values.insert(prefix + u".version"_s, QString::number(commit.version));
            values.insert(prefix + u".commit_timestamp.iso_datetime"_s,
                          timePart(time, u"iso_datetime"_s).value_or(QString()));
        }
    }
    values.insert(u"table_update.updated_tables"_s, plainText(updated));
    return values;
}

RunRequest ArmedTrigger::fire()
{
    const qint64 timeMs = nextMs().value_or(0);
    RunRequest request;
    request.jobId = m_jobId;
    request.jobParameters = m_trigger.jobParameters;
    switch (m_trigger.kind) {
    case Kind::Cron:
        request.trigger = {u"periodic"_s, timeMs - timeMs % minuteMs};
        skipTimesUntil(timeMs + shortestCronGapMs - 1);
        break;
    case Kind::Periodic:
        request.trigger = {u"periodic"_s, timeMs};
        skipTimesUntil(timeMs);
        break;
    case Kind::FileArrival:
        request.trigger = {u"file_arrival"_s, timeMs, {{u"file_arrival.location"_s, m_trigger.location}}};
        break;
    case Kind::TableUpdate:
        request.trigger = {u"table"_s, timeMs, tableValues()};
        break;
    default:
        request.trigger = {u"continuous"_s, timeMs};
        noteJobIsBusy();
    }
    m_gate.noteFired(timeMs);
    return request;
}

void ArmedTrigger::noteJobIsIdle(State lastResult, qint64 nowMs)
{
    const bool isHealthy =
        lastResult == State::Success || lastResult == State::SuccessWithFailures || lastResult == State::Canceled;
    m_failures = isHealthy ? 0 : m_failures + 1;
    m_restartMs = nowMs + continuousPauseMs(m_failures);
}

} // namespace flowbench
