#include "core/workspace/scheduler/persistent_state.h"

#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/pipelines/pipeline.h"
#include "core/workspace/scheduler/stored_run.h"
#include "core/workspace/state/sealing.h"
#include "core/workspace/state/state_store.h"

#include <QDebug>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr auto keepInterval = 3s;
constexpr qsizetype maxLoadedRuns = 100;
constexpr int retentionDays = 60;

/// A failure to save is only logged, and the workspace continues with its state in memory.
void logFailure(const Result<> &kept)
{
    if (!kept)
        qWarning().noquote() << kept.error().text();
}

RunEntry entryOf(const JobRun &run)
{
    return {run.id(), run.stored().id, run.type(), run.shownStartMs(), run.endMs()};
}

QString tokenKey(qint64 jobId, const QString &token)
{
    return QString::number(jobId) + u'/' + token;
}

} // namespace

PersistentState::PersistentState(Scheduler &scheduler, StateStore &store, Sandbox persistent)
    : m_scheduler(scheduler), m_store(store), m_persistent(std::move(persistent))
{
    dropExpiredRuns();
    for (const QJsonObject &job : store.all(u"job"_s))
        scheduler.restoreJob(readStoredJob(job, m_persistent));
    for (const QJsonObject &pipeline : store.all(u"pipeline"_s))
        scheduler.createPipeline({}, m_persistent, {}).restore(pipeline);
    scheduler.setRunLoader([this](qint64 id) { loadRun(id); });
    connect(&scheduler, &Scheduler::jobChanged, this, &PersistentState::keepJob);
    connect(&scheduler, &Scheduler::pipelineChanged, this, &PersistentState::keepPipeline);
    connect(&scheduler, &Scheduler::runStarted, this, [this](JobRun &run) {
        if (run.stored().sandbox.id != m_persistent.id || run.outerRun())
            return;
        watch(run);
        keepRun(run);
    });
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        keepChangedRuns();
        unloadOldRuns();
    });
}

PersistentState::~PersistentState()
{
    keepChangedRuns();
    m_scheduler.setRunLoader({});
}

void PersistentState::keepJob(qint64 id)
{
    const Result<StoredJob> stored = m_scheduler.jobForId(id);
    if (!stored)
        logFailure(m_store.remove(u"job"_s, QString::number(id)));
    else if (stored->sandbox.id == m_persistent.id)
        logFailure(m_store.put(u"job"_s, QString::number(id), storedJobJson(*stored)));
}

void PersistentState::keepPipeline(const QString &id)
{
    const Result<Pipeline *> pipeline = m_scheduler.pipelineForId(id);
    if (!pipeline)
        logFailure(m_store.remove(u"pipeline"_s, id));
    else if ((*pipeline)->sandbox().id == m_persistent.id)
        logFailure(m_store.put(u"pipeline"_s, id, (*pipeline)->stored()));
}

void PersistentState::watch(JobRun &top)
{
    m_loaded.append(&top);
    const auto keepSoon = [this] {
        if (!m_timer.isActive())
            m_timer.start(keepInterval);
    };
    keepSoon();
    connect(&top, &Run::changed, this, [this, &top, keepSoon] {
        m_changed.insert(top.id());
        keepSoon();
    });
    // Save at once, so that no client sees a final state that a crash could undo.
    connect(&top, &Run::ended, this, [this, &top] { keepRun(top); });
}

void PersistentState::keepRun(const JobRun &top)
{
    m_changed.remove(top.id());
    QJsonObject tree = StoredRun::write(top);
    // A repair needs the task values unredacted, so also save the secrets that must be redacted from them.
    const QStringList revealed = m_persistent.scrub->revealed();
    tree.insert(u"secrets", QJsonArray::fromStringList(revealed));
    const bool holdsSecrets = !revealed.isEmpty() || !m_persistent.secrets->isEmpty();
    const Result<QByteArray> stored = holdsSecrets ? sealed(compactJson(tree)) : compactJson(tree);
    if (!stored)
        return logFailure(fail(stored.error()));
    Database &database = m_store.database();
    logFailure(database.transaction([&]() -> Result<> {
        TRY(forgetRun(top.id()));
        TRY(database.run(u"INSERT INTO run_trees VALUES (?, ?)"_s, {top.id(), *stored}));
        for (const Run *run : top.withInnerRuns()) {
            TRY(database.run(u"INSERT INTO run_ids VALUES (?, ?)"_s, {run->id(), top.id()}));
            if (const auto *jobRun = qobject_cast<const JobRun *>(run)) {
                // An active run is stored with an end time, since it counts as ended once it is loaded again.
                const RunEntry entry = entryOf(*jobRun);
                const qint64 endMs = entry.endMs != 0 ? entry.endMs : QDateTime::currentMSecsSinceEpoch();
                TRY(database.run(u"INSERT INTO runs VALUES (?, ?, ?, ?, ?)"_s,
                                 {entry.id, entry.jobId, entry.type, entry.startMs, endMs}));
            }
        }
        return {};
    }));
}

void PersistentState::keepChangedRuns()
{
    for (const QPointer<JobRun> &top : std::as_const(m_loaded)) {
        if (top && m_changed.contains(top->id()))
            keepRun(*top);
    }
}

Result<> PersistentState::forgetRun(qint64 topId)
{
    for (const QString &sql : {u"DELETE FROM runs WHERE id IN (SELECT id FROM run_ids WHERE tree_id = ?)"_s,
                               u"DELETE FROM run_ids WHERE tree_id = ?"_s, u"DELETE FROM run_trees WHERE id = ?"_s})
        TRY(m_store.database().run(sql, {topId}));
    return {};
}

void PersistentState::loadRun(qint64 id)
{
    const QList<Database::Row> rows =
        m_store.database()
            .query(u"SELECT json FROM run_trees WHERE id = (SELECT tree_id FROM run_ids WHERE id = ?)"_s, {id})
            .value_or(QList<Database::Row>());
    for (const Database::Row &row : rows) {
        const Result<QJsonValue> json = unsealed(row.first().toByteArray()).and_then(parseJson);
        if (!json)
            return logFailure(fail(json.error()));
        const QJsonObject tree = json->toObject();
        for (const QString &secret : toTextList(tree[u"secrets"]))
            m_persistent.scrub->addRevealed(secret);
        watch(StoredRun::read(tree, m_scheduler, m_persistent));
    }
}

void PersistentState::unloadOldRuns()
{
    m_loaded.removeAll(nullptr);
    for (const QPointer<JobRun> &top : m_loaded.mid(0, std::max<qsizetype>(0, m_loaded.size() - maxLoadedRuns))) {
        if (!top->hasActiveRuns())
            m_scheduler.removeRun(*top);
    }
}

void PersistentState::dropExpiredRuns()
{
    Database &database = m_store.database();
    const qint64 limit = QDateTime::currentDateTimeUtc().addDays(-retentionDays).toMSecsSinceEpoch();
    logFailure(database.transaction([&]() -> Result<> {
        const auto expired =
            TRY(database.query(u"SELECT id FROM runs JOIN run_trees USING (id) WHERE end_ms < ?"_s, {limit}));
        for (const Database::Row &row : expired)
            TRY(forgetRun(row.first().toLongLong()));
        return database.run(
            u"DELETE FROM objects WHERE kind = 'token' AND json_extract(CAST(json AS TEXT), '$.used_ms') < ?"_s,
            {limit});
    }));
}

QList<RunEntry> PersistentState::runsOf(const Sandbox &sandbox) const
{
    QHash<qint64, RunEntry> entries;
    if (sandbox.id == m_persistent.id) {
        for (const Database::Row &row :
             m_store.database().query(u"SELECT * FROM runs"_s).value_or(QList<Database::Row>())) {
            entries.insert(row[0].toLongLong(), {row[0].toLongLong(), row[1].toLongLong(), row[2].toString(),
                                                 row[3].toLongLong(), row[4].toLongLong()});
        }
    }
    for (const JobRun *run : m_scheduler.findChildren<const JobRun *>()) {
        if (run->stored().sandbox.id == sandbox.id)
            entries.insert(run->id(), entryOf(*run));
    }
    return entries.values();
}

Result<> PersistentState::deleteRun(JobRun &run)
{
    if (run.hasActiveRuns())
        return fail(
            {.message = u"Run %1 is active, and cannot be deleted."_s.arg(run.id()), .code = u"INVALID_STATE"_s});
    if (run.outerRun())
        return badInput(u"Run %1 was started by a Run Job task, and is deleted with that task's run."_s.arg(run.id()));
    return m_store.database().transaction([&] { return forgetRun(run.id()); }).map([&] { m_scheduler.removeRun(run); });
}

qint64 PersistentState::runForToken(qint64 jobId, const QString &token) const
{
    return m_store.find(u"token"_s, tokenKey(jobId, token)).value(u"run_id").toInteger();
}

void PersistentState::noteToken(qint64 jobId, const QString &token, qint64 runId)
{
    logFailure(m_store.put(u"token"_s, tokenKey(jobId, token),
                           {{u"run_id"_s, runId}, {u"used_ms"_s, QDateTime::currentMSecsSinceEpoch()}}));
}

} // namespace flowbench
