#pragma once

#include "core/common/base/work_queue.h"
#include "core/results/snapshots/recorder.h"

namespace flowbench {

/// Takes a sandbox's snapshots in the order asked, off the workspace's thread.
class SnapshotQueue : public QObject {
public:
    /// Each snapshot leaves out the `secrets` that are known when it is requested.
    SnapshotQueue(SnapshotRecorder recorder, std::shared_ptr<const SecretRedactor> secrets);

    /// `done` is not called once `context` is gone.
    void take(Snapshot::Moment moment, int step, const QString &task, QObject *context,
              std::function<void(const Result<> &)> done);

private:
    SnapshotRecorder m_recorder;
    std::shared_ptr<const SecretRedactor> m_secrets;
    WorkQueue m_work; ///< Declared last, so that its destructor waits for the work before other members go.
};

} // namespace flowbench
