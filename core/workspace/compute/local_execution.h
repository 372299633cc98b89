#pragma once

#include "core/workspace/compute/engine.h"
#include "core/workspace/compute/interpreter_pool.h"
#include "core/workspace/compute/task_plan.h"

namespace flowbench {

/// One attempt of a task on this machine, from its environment to its end.
class LocalExecution : public QObject, public Execution {
    Q_OBJECT

public:
    LocalExecution(CodeTask task, TaskObserver &observer, InterpreterPool &interpreters, Engine &engine);
    ~LocalExecution() override;

    /// Call it from the event loop, once the task has its turn.
    void begin();

private:
    void launch(const PythonEnvironment &environment);
    void handle(const QJsonObject &event);
    [[nodiscard]] QJsonObject answerCall(const QString &kind, const QJsonObject &event);
    void connectToEngine();
    void finish(const TaskEnd &end);
    void releaseProcesses();

    CodeTask m_task;
    TaskObserver &m_observer;
    InterpreterPool &m_interpreters;
    Engine &m_engine;
    TaskPlan m_plan;
    QString m_sparkUser;
    Interpreter *m_interpreter = nullptr;
    qint64 m_number = 0;
    bool m_started = false;
    bool m_usesEngine = false;
};

} // namespace flowbench
