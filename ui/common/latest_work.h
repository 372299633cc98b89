#pragma once

#include "core/common/base/background.h"

#include <QPointer>

namespace flowbench::ui {

/// Background work of which only the newest counts: starting more stops the earlier work and drops its result.
class LatestWork : public QObject {
public:
    /// Runs `work` on another thread and passes its result to `done`, as inBackground() does.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        abandon();
        m_thread =
            inBackground(this, std::move(work), [this, turn = m_turn, done = std::move(done)](const auto &result) {
                if (turn != m_turn)
                    return;
                m_thread.clear();
                done(result);
            });
    }

    void abandon()
    {
        ++m_turn;
        if (m_thread)
            m_thread->requestStop();
        m_thread.clear();
    }

    [[nodiscard]] bool isBusy() const { return !m_thread.isNull(); }

private:
    QPointer<BackgroundWork> m_thread;
    quint64 m_turn = 0;
};

} // namespace flowbench::ui
