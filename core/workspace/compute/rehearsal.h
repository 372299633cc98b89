#pragma once

#include "core/workspace/compute/local_execution.h"

namespace flowbench {

/// Runs a small task of table writes a few times, on the path of a real one and in sandboxes of its own. Java loads and
/// compiles what it uses, so a first run takes several times longer than a later one.
class Rehearsal : public QObject, private TaskObserver {
    Q_OBJECT

public:
    /// The engine is ready. It deletes itself, and `folder`, when it is done.
    Rehearsal(QString folder, InterpreterPool &interpreters, Engine &engine, QObject *parent);

    /// Starts no further round. The present one goes on, since a class whose loading is interrupted stays broken.
    void giveWay() { m_roundsLeft = 0; }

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
