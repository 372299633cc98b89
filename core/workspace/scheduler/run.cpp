#include "core/workspace/scheduler/run.h"

#include "core/workspace/scheduler/scheduler.h"

#include <QDateTime>

namespace flowbench {

Run::Run(Scheduler &scheduler, Run *outer)
    : QObject(outer ? static_cast<QObject *>(outer) : &scheduler), m_scheduler(scheduler),
      m_id(scheduler.registerRun(this)), m_deadline(outer ? &outer->m_deadline : nullptr)
{
    connect(&m_deadline, &Deadline::expired, this, [this] { finish({State::TimedOut, u"Run timed out"_s}); });
    touch();
}

QString Run::terminationCode() const
{
    if (!m_status.code.isEmpty())
        return m_status.code;
    switch (state()) {
    case State::Failed:
        return u"RUN_EXECUTION_ERROR"_s;
    case State::Canceled:
        return u"USER_CANCELED"_s;
    case State::TimedOut:
        return u"CANCELED"_s;
    case State::Excluded:
    case State::UpstreamFailed:
    case State::UpstreamCanceled:
        return u"SKIPPED"_s;
    default:
        return stateName(state());
    }
}

QList<qint64> Run::idsChangedAfter(qint64 revision) const
{
    if (m_revision <= revision)
        return {};
    QList<qint64> ids{m_id};
    for (const Run *inner : findChildren<Run *>(Qt::FindDirectChildrenOnly))
        ids += inner->idsChangedAfter(revision);
    return ids;
}

void Run::touch()
{
    const qint64 revision = m_scheduler.nextRevision();
    for (Run *run = this; run; run = run->outerRun()) {
        run->m_revision = revision;
        emit run->changed();
    }
}

qint64 Run::enter(const StateDetails &status)
{
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    if (state() == State::Pending && m_statusSinceMs > 0)
        m_setupMs += nowMs - m_statusSinceMs;
    m_status = status;
    return m_statusSinceMs = nowMs;
}

void Run::setProgress(State state, const QString &message)
{
    if (hasEnded(this->state()))
        return;
    const qint64 nowMs = enter({state, message});
    if (m_startMs == 0 && state != State::Waiting)
        m_startMs = nowMs;
    touch();
}

void Run::finish(const StateDetails &ending)
{
    if (hasEnded(state()))
        return;
    enter(ending);
    m_deadline.stop();
    stopWork(ending);
    m_endMs = QDateTime::currentMSecsSinceEpoch();
    if (m_startMs == 0)
        m_startMs = m_endMs;
    touch();
    emit ended();
}

void Run::reopen()
{
    m_status = {State::Waiting};
    m_endMs = 0;
    touch();
}

void Run::cancel()
{
    finish({State::Canceled, u"Run cancelled by user"_s});
}

} // namespace flowbench
