#pragma once

#include <QObject>
#include <QThreadPool>

namespace flowbench {

/// Runs work items one at a time on a worker thread. The destructor drops queued items and waits for the running one.
class WorkQueue : public QObject {
public:
    WorkQueue() { m_thread.setMaxThreadCount(1); }
    ~WorkQueue() override { m_thread.clear(); }
    Q_DISABLE_COPY_MOVE(WorkQueue)

    /// Runs `work` on the worker thread, then `done(result)` on this object's thread. `work` must capture by value.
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
