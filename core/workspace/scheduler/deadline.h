#pragma once

#include <QPointer>
#include <QTimer>

#include <optional>

namespace flowbench {

/// A run's timeout. Its clock pauses while the run and the runs inside it only wait for an environment or the engine,
/// so that a first download cannot time a job out.
class Deadline : public QObject {
    Q_OBJECT

public:
    enum class Phase { Idle, Preparing, Executing };

    explicit Deadline(Deadline *outer);

    /// Starts the clock. 0 seconds means no timeout.
    void start(qint64 seconds);
    void stop();
    /// Sets what this run's own code is doing. The phase also counts for the enclosing runs.
    void setPhase(Phase phase);

signals:
    void expired();

private:
    void count(Phase phase, int change);
    void updateClock();

    QPointer<Deadline> m_outer;
    QTimer m_timer;
    std::optional<std::chrono::milliseconds> m_remaining;
    Phase m_phase = Phase::Idle;
    int m_preparing = 0;
    int m_executing = 0;
};

} // namespace flowbench
