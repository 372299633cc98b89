#pragma once

#include <QObject>
#include <QThreadPool>

namespace flowbench {

/// Does work off its own thread, one piece after the other. Deleting it waits for the piece that is under way.
class WorkQueue : public QObject {
public:
    WorkQueue() { m_thread.setMaxThreadCount(1); }
    ~WorkQueue() override { m_thread.clear(); }
    Q_DISABLE_COPY_MOVE(WorkQueue)

    /// Calls `done(work())` on the queue's own thread, in the order asked. `work` must capture by value.
    template <typename Work, typename Done>
    void add(Work work, Done done)
    {
        m_thread.start([this, work = std::move(work), done = std::move(done)] {
            QMetaObject::invokeMethod(this, [done, result = work()] { done(result); }, Qt::QueuedConnection);
        });
    }

private:
    QThreadPool m_thread;
};

} // namespace flowbench
