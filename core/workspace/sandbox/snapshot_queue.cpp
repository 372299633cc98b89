#include "core/workspace/sandbox/snapshot_queue.h"

#include <QPointer>

namespace flowbench {

SnapshotQueue::SnapshotQueue(SnapshotRecorder recorder, std::shared_ptr<const SecretRedactor> secrets)
    : m_recorder(std::move(recorder)), m_secrets(std::move(secrets))
{
}

void SnapshotQueue::take(Snapshot::Moment moment, int step, const QString &task, QObject *context,
                         std::function<void(const Result<> &)> done)
{
    m_work.add([=, this, secrets = *m_secrets] { return m_recorder.take(moment, step, task, secrets); },
               [alive = QPointer(context), done = std::move(done)](const Result<> &taken) {
                   if (alive)
                       done(taken);
               });
}

} // namespace flowbench
