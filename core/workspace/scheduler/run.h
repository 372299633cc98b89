#pragma once

#include "core/common/base/text.h"
#include "core/model/jobs/states.h"
#include "core/workspace/scheduler/deadline.h"

namespace flowbench {

class Scheduler;

struct Ending {
    State state = State::Success;
    QString message;
    QString code; ///< `termination_details.code`, where it is not the usual one for the state.
};

/// Anything with a run id: a job run, or an attempt of a task or iteration. A run owns the runs that it starts.
class Run : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] qint64 id() const { return m_id; }
    [[nodiscard]] State state() const { return m_status.state; }
    [[nodiscard]] QString message() const { return m_status.message; }
    [[nodiscard]] QString terminationCode() const;
    [[nodiscard]] qint64 startMs() const { return m_startMs; }
    [[nodiscard]] qint64 endMs() const { return m_endMs; }
    /// How long it has been `Pending`, without a wait that still goes on.
    [[nodiscard]] qint64 setupMs() const { return m_setupMs; }
    [[nodiscard]] Run *outerRun() const { return qobject_cast<Run *>(parent()); }
    /// Itself and all below it.
    [[nodiscard]] QList<const Run *> withInnerRuns() const { return findChildren<const Run *>() << this; }
    [[nodiscard]] Scheduler &scheduler() const { return m_scheduler; }
    [[nodiscard]] Deadline &deadline() { return m_deadline; }

    /// Grows with each change to this run or one below it.
    [[nodiscard]] qint64 revision() const { return m_revision; }
    [[nodiscard]] QList<qint64> idsChangedAfter(qint64 revision) const;
    void touch();

    void setProgress(State state, const QString &message = {});
    /// Ends it and all below it at once. Does nothing to a run that has ended.
    void finish(const Ending &ending);
    void cancel();

signals:
    void changed();
    /// Connect with Qt::QueuedConnection to start other work, so that long chains do not nest.
    void ended();

protected:
    Run(Scheduler &scheduler, Run *outer);

    /// Stops whatever still works for this run.
    virtual void stopWork(const Ending &ending) = 0;
    /// Makes a run that has ended wait again.
    void reopen();

private:
    friend class StoredRun;

    /// Gives the time.
    qint64 enter(const Ending &status);

    Scheduler &m_scheduler;
    qint64 m_id;
    Deadline m_deadline;
    Ending m_status{State::Waiting};
    qint64 m_startMs = 0;
    qint64 m_endMs = 0;
    qint64 m_setupMs = 0;
    qint64 m_statusSinceMs = 0;
    qint64 m_revision = 0;
};

} // namespace flowbench
