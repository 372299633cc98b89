#pragma once

#include "core/common/base/work_queue.h"
#include "core/results/snapshots/recorder.h"

namespace flowbench {

/// Takes a sandbox's snapshots in the order asked, off the workspace's thread.
class SnapshotQueue : public QObject {
public:
    /// The secrets stay out of a snapshot, as they are when it is asked for.
    SnapshotQueue(SnapshotRecorder recorder, std::shared_ptr<const SecretScrub> secrets);

    /// `done` is not called once `context` is gone.
    void take(Snapshot::Moment moment, int step, const QString &task, QObject *context,
              std::function<void(const Result<> &)> done);

private:
    SnapshotRecorder m_recorder;
    std::shared_ptr<const SecretScrub> m_secrets;
    WorkQueue m_work; ///< Last, so that it is waited for first.
};

} // namespace flowbench
