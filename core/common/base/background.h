#pragma once

#include <QObject>
#include <QThread>

#include <memory>
#include <optional>
#include <stop_token>
#include <type_traits>

namespace flowbench {

/// A thread that is asked to stop, and waited for, when it or its parent is deleted.
class BackgroundWork : public QThread {
public:
    BackgroundWork(QObject *parent, std::function<void(const std::stop_token &)> work)
        : QThread(parent), m_work(std::move(work))
    {
    }
    ~BackgroundWork() override
    {
        requestStop();
        wait();
    }

    void requestStop() { m_stop.request_stop(); }

private:
    void run() override { m_work(m_stop.get_token()); }

    std::function<void(const std::stop_token &)> m_work;
    std::stop_source m_stop;
};

/// Runs `work(stop_token)` on a thread of its own, then `done(result)` on the thread of `owner`.
/// Deleting `owner` stops the work and waits for it, and `done` is then never called. That wait comes after the
/// owner's members are gone, so `work` must capture by value. The returned object deletes itself after `done`.
template <typename Work, typename Done>
BackgroundWork *inBackground(QObject *owner, Work work, Done done)
{
    auto result = std::make_shared<std::optional<std::invoke_result_t<Work, std::stop_token>>>();
    auto *thread = new BackgroundWork(
        owner, [result, work = std::move(work)](const std::stop_token &stop) { result->emplace(work(stop)); });
    QObject::connect(thread, &QThread::finished, owner, [thread, result, done = std::move(done)] {
        thread->deleteLater();
        done(std::move(**result));
    });
    thread->start();
    return thread;
}

} // namespace flowbench
