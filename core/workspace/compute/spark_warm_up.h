#pragma once

#include "core/workspace/compute/local_execution.h"

namespace flowbench {

/// Warms Spark up by running a small table-writing task a few times, like a real task but in sandboxes of its own. Java
/// loads and compiles classes on first use, so a first run takes several times longer than a later one.
class SparkWarmUp : public QObject, private TaskObserver {
    Q_OBJECT

public:
    /// The engine must be ready. The object deletes itself and `folder` when it is done.
    SparkWarmUp(QString folder, InterpreterPool &interpreters, Engine &engine, QObject *parent);

    /// Starts no further round. The current one finishes, since a class whose loading is interrupted stays broken.
    void stopAfterCurrentRound() { m_roundsLeft = 0; }

private:
    void waiting(const QString &) override {}
    void running() override {}
    void printed(const QString &) override {}
    void used(const DataUse &) override {}
    void noticed(const Notice &) override {}
    Result<> setTaskValue(const QString &, const QString &) override { return {}; }
    Result<QString> taskValue(const QString &, const QString &) override { return QString(); }
    QString secret(const QString &, const QString &) override { return {}; }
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
