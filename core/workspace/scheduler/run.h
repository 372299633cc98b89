#pragma once

#include "core/common/base/text.h"
#include "core/model/jobs/states.h"
#include "core/workspace/scheduler/deadline.h"

namespace flowbench {

class Scheduler;

struct StateDetails {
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
    /// Returns how long the run has been `Pending`, not counting a wait that is still in progress.
    [[nodiscard]] qint64 setupMs() const { return m_setupMs; }
    [[nodiscard]] Run *outerRun() const { return qobject_cast<Run *>(parent()); }
    /// Returns this run and all its descendants.
    [[nodiscard]] QList<const Run *> withInnerRuns() const { return findChildren<const Run *>() << this; }
    [[nodiscard]] Scheduler &scheduler() const { return m_scheduler; }
    [[nodiscard]] Deadline &deadline() { return m_deadline; }

    /// Returns a number that grows with each change to this run or a descendant.
    [[nodiscard]] qint64 revision() const { return m_revision; }
    [[nodiscard]] QList<qint64> idsChangedAfter(qint64 revision) const;
    void touch();

    void setProgress(State state, const QString &message = {});
    /// Ends this run and its descendants at once. Does nothing if the run has already ended.
    void finish(const StateDetails &ending);
    void cancel();

signals:
    void changed();
    /// Connect with Qt::QueuedConnection to start other work, so that long chains do not nest.
    void ended();

protected:
    Run(Scheduler &scheduler, Run *outer);

    /// Stops any work that is still in progress for this run.
    virtual void stopWork(const StateDetails &ending) = 0;
    /// Puts a finished run back into the `Waiting` state.
    void reopen();

private:
    friend class StoredRun;

    /// Sets the status, and returns the current time in milliseconds.
    qint64 enter(const StateDetails &status);

    Scheduler &m_scheduler;
    qint64 m_id;
    Deadline m_deadline;
    StateDetails m_status{State::Waiting};
    qint64 m_startMs = 0;
    qint64 m_endMs = 0;
    qint64 m_setupMs = 0;
    qint64 m_statusSinceMs = 0;
    qint64 m_revision = 0;
};

} // namespace flowbench
