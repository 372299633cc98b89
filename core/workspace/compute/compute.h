#pragma once

#include "core/results/record/run_record.h"
#include "core/workspace/sandbox/sandbox.h"

#include <QJsonObject>

#include <functional>
#include <memory>

namespace flowbench {

/// How the run of a scenario follows the code of a task, and all that this starts.
struct TaskWatch {
    QString touchLog;  ///< Where it lists the files that it writes. May be empty.
    QJsonObject debug; ///< Empty unless its Python waits for a debugger: the run's options for that, and the `task`.
    QString coverageFolder; ///< Empty unless its lines are measured.
};

/// One attempt of a task that runs code.
struct CodeTask {
    /// Its Jobs API settings. References are resolved, and job parameters are already pushed down into
    /// `base_parameters`, `named_parameters` or `sql_task.parameters`.
    QJsonObject settings;
    QJsonObject jobSettings; ///< For `environments`, `job_clusters` and `git_source`.
    Sandbox sandbox;
    qint64 jobId = 0;
    qint64 jobRunId = 0;
    qint64 taskRunId = 0;
    QString workspaceUrl;
    QList<QJsonObject> ranAbove; ///< For a task on a shared cluster: the settings of the upstream tasks that ran.
    QJsonObject subject;         ///< The saved query, alert or pipeline that it names, as the REST API gives it.
                                 ///< For a `sql_task` that names nothing: the request of a Statement.
    TaskWatch watch;
};

struct TaskEnd {
    enum class Fault {
        None,
        Code,        ///< It raised or crashed, or its file is missing.
        Libraries,   ///< Its own dependencies could not be installed.
        Unsupported, ///< It cannot run locally.
        Machine,     ///< Python, Java or the engine is missing or broken, so the run says nothing about the job.
    };

    Fault fault = Fault::None;
    std::optional<TaskError> error;
    std::optional<QString> output; ///< The text given to `dbutils.notebook.exit`.
};

/// Hears what a running task does. Calls come from the workspace's event loop, never from inside Compute::start().
class TaskObserver {
public:
    virtual ~TaskObserver() = default;

    /// The task waits for a slot, an environment or the engine. Its timeout does not run meanwhile.
    virtual void waiting(const QString &activity) = 0;
    /// The task's own code starts, or goes on after waiting().
    virtual void running() = 0;
    /// stdout and stderr, merged. Between two cellStarted() calls it belongs to that cell.
    virtual void printed(const QString &text) = 0;
    virtual void used(const DataUse &data) = 0;
    /// Something that was imitated, ignored or refused.
    virtual void noticed(const Notice &notice) = 0;
    /// For what it starts.
    [[nodiscard]] virtual TaskWatch watch() const { return {}; }

    // What only some kinds of task produce.
    virtual void cellStarted(const Cell &) {}
    virtual void displayed(const RowSet &) {}
    /// A PNG file in Base64.
    virtual void pictured(const QString &) {}
    virtual void queryAnswered(const SqlResult &) {}
    virtual void alertEvaluated(const QString & /*state*/) {}
    /// An entry of `run_results.json` with the number of its `command` and its source's `path`.
    virtual void dbtNodeChanged(const QJsonObject &) {}
    /// An event without id, time and sequence number.
    virtual void pipelineLogged(const QJsonObject &) {}

    // Task values travel as JSON text, since QJsonValue would turn 3.0 into 3. A missing one is `NotFound`.
    [[nodiscard]] virtual Result<> setTaskValue(const QString &key, const QString &json) = 0;
    [[nodiscard]] virtual Result<QString> taskValue(const QString &taskKey, const QString &key) = 0;
    /// From then on, what the task shows has it redacted.
    [[nodiscard]] virtual QString secret(const QString &scope, const QString &key) = 0;
    /// The last call. The observer may delete the Execution inside it.
    virtual void ended(const TaskEnd &end) = 0;
};

/// Deleting it ends the task's process, its children and its Spark jobs; the observer hears no more.
class Execution {
public:
    virtual ~Execution() = default;
    /// Call it before deleting one that has not ended, so that the observer hears of what the task was refused.
    virtual void interrupt() {}
};

struct SandboxContents {
    QMap<QString, TableSummary> tables; ///< By `catalog.schema.table`.
    QStringList assumed;                ///< `catalog`, `catalog.schema`, `catalog.schema.volume` and buckets, sorted.
};

/// Runs tasks' code. It outlives its executions, and no call blocks.
class Compute {
public:
    virtual ~Compute() = default;

    [[nodiscard]] virtual std::unique_ptr<Execution> start(const CodeTask &task, TaskObserver &observer) = 0;
    /// Answers without the engine for a sandbox that never used it. `done` may be called before this returns.
    virtual void describe(const Sandbox &sandbox, std::function<void(Result<SandboxContents>)> done) = 0;
    /// Whether the engine has read the sandbox's catalog files, or is about to. It does not read them again.
    [[nodiscard]] virtual bool holdsCatalogs(const Sandbox &) const { return false; }
    /// Forgets the sandbox's catalogs. The caller removes its folders.
    virtual void release(const Sandbox &sandbox) = 0;
    /// Starts the plain environment's interpreter and, if asked, the engine with a first table write.
    /// With `install` false it starts only what is already installed.
    virtual void warmUp(bool engine, bool install) = 0;
    [[nodiscard]] virtual EngineStatus status() const = 0;
};

} // namespace flowbench
