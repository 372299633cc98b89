#include "core/workspace/scheduler/deadline.h"

namespace flowbench {

Deadline::Deadline(Deadline *outer) : m_outer(outer)
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_remaining.reset();
        emit expired();
    });
}

void Deadline::start(qint64 seconds)
{
    constexpr qint64 longestTimerSeconds = std::numeric_limits<int>::max() / 1000;
    if (seconds > 0)
        m_remaining = std::chrono::seconds(std::min(seconds, longestTimerSeconds));
    updateClock();
}

void Deadline::stop()
{
    m_remaining.reset();
    m_timer.stop();
    setPhase(Phase::Idle);
}

void Deadline::setPhase(Phase phase)
{
    const Phase earlier = std::exchange(m_phase, phase);
    for (Deadline *deadline = this; deadline; deadline = deadline->m_outer) {
        deadline->count(earlier, -1);
        deadline->count(phase, 1);
        deadline->updateClock();
    }
}

void Deadline::count(Phase phase, int change)
{
    m_preparing += phase == Phase::Preparing ? change : 0;
    m_executing += phase == Phase::Executing ? change : 0;
}

void Deadline::updateClock()
{
    const bool paused = m_preparing > 0 && m_executing == 0;
    if (paused && m_timer.isActive()) {
        m_remaining = m_timer.remainingTimeAsDuration();
        m_timer.stop();
    } else if (!paused && !m_timer.isActive() && m_remaining) {
        m_timer.start(*m_remaining);
    }
}

} // namespace flowbench
