#pragma once

#include "core/workspace/compute/local_execution.h"
#include "core/workspace/compute/silent_observer.h"

namespace flowbench {

/// Warms Spark up by running a small table-writing task a few times, like a real task but in sandboxes of its own. Java
/// loads and compiles classes on first use, so a first run takes several times longer than a later one.
class SparkWarmUp : public QObject, private SilentObserver {
    Q_OBJECT

public:
    /// The engine must be ready. The object deletes itself and `folder` when it is done.
    SparkWarmUp(QString folder, InterpreterPool &interpreters, Engine &engine, QObject *parent);

    /// Starts no further round. The current one finishes, since a class whose loading is interrupted stays broken.
    void stopAfterCurrentRound() { m_roundsLeft = 0; }

private:
    void ended(const TaskEnd &end) override;

    void startRound();

    QString m_folder;
    InterpreterPool &m_interpreters;
    Engine &m_engine;
    Sandbox m_sandbox;
    std::unique_ptr<LocalExecution> m_execution;
    int m_roundsLeft = 8;
};

} // namespace flowbench
