#include "core/workspace/sandbox/snapshot_queue.h"

#include <QPointer>

namespace flowbench {

SnapshotQueue::SnapshotQueue(SnapshotRecorder recorder, std::function<QStringList()> secrets)
    : m_recorder(std::move(recorder)), m_secrets(std::move(secrets))
{
    m_thread.setMaxThreadCount(1);
}

void SnapshotQueue::take(Snapshot::Moment moment, int step, const QString &task, QObject *context,
                         std::function<void(const Result<> &)> done)
{
    m_thread.start([=, this, secrets = m_secrets(), alive = QPointer(context), done = std::move(done)] {
        QMetaObject::invokeMethod(this, [alive, done, taken = m_recorder.take(moment, step, task, secrets)] {
            if (alive)
                done(taken);
        });
    });
}

} // namespace flowbench
