#pragma once

#include "core/snapshots/recorder.h"

#include <QThreadPool>

namespace flowbench {

/// Takes a sandbox's snapshots in the order asked, off the workspace's thread.
class SnapshotQueue : public QObject {
public:
    /// `secrets` gives those that must stay out of a snapshot, as they are when it is asked for.
    SnapshotQueue(SnapshotRecorder recorder, std::function<QStringList()> secrets);

    /// `done` is not called once `context` is gone.
    void take(Snapshot::Moment moment, int step, const QString &task, QObject *context,
              std::function<void(const Result<> &)> done);

private:
    SnapshotRecorder m_recorder;
    std::function<QStringList()> m_secrets;
    QThreadPool m_thread; ///< Last, so that it is waited for first.
};

} // namespace flowbench
