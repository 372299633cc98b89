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

    void interrupt() override;

    [[nodiscard]] TaskObserver &observer() const { return m_observer; }
    /// An execution of this `notebook_task` on the same compute.
    [[nodiscard]] std::unique_ptr<LocalExecution> forNotebook(const QJsonObject &settings,
                                                              TaskObserver &observer) const;

private:
    using Prepared = std::function<void(const Result<PythonEnvironment> &)>;

    /// With a version, it starts from that Python's plain environment; else from the present one.
    void prepare(std::optional<int> pythonMinor, const Requirements &requirements, const Prepared &done);
    void launch();
    void handle(const QJsonObject &event);
    [[nodiscard]] QJsonObject answerCall(const QString &kind, const QJsonObject &event);
    void answer(const QJsonObject &call, QJsonObject reply);
    void install(const QJsonObject &call);
    void runNotebook(const QJsonObject &call);
    void connectToEngine(const QJsonObject &call);
    void finish(TaskEnd end);
    /// A refusal that is itself the task's `error` needs no notice. Any other is added to that error.
    void tellRefusals(TaskError *error);
    void dropProcess();
    void tellRunning();
    void releaseProcesses();

    CodeTask m_task;
    TaskObserver &m_observer;
    InterpreterPool &m_interpreters;
    Engine &m_engine;
    TaskPlan m_plan;
    PythonEnvironment m_environment;
    QString m_sparkUser;
    QString m_pause; ///< Why a debugger holds it.
    Interpreter *m_interpreter = nullptr;
    qint64 m_number = 0;
    int m_depth = 0;         ///< How many notebooks have called each other to get here.
    qint64 m_launchedMs = 0; ///< 0 before that, and once the refusals have been told.
    bool m_started = false;
    bool m_endedByItself = false;
    bool m_usesEngine = false;
};

} // namespace flowbench
