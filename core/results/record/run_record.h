#pragma once

#include "core/common/base/result.h"
#include "core/model/jobs/row_set.h"
#include "core/model/jobs/states.h"
#include "core/model/jobs/task_kind.h"
#include "core/results/record/dbt_result.h"
#include "core/results/record/notice.h"
#include "core/results/record/pipeline_update.h"

#include <QJsonArray>
#include <QJsonValue>
#include <QSet>

#include <memory>
#include <optional>

namespace flowbench {

/// What a task needed and its sandbox lacked.
struct MissingInput {
    QString kind; ///< `table` or `file`; empty when nothing is known to be missing.
    QString name; ///< As `given` takes it.

    bool operator==(const MissingInput &) const = default;
};

struct TaskError {
    QString type; ///< The exception's class, without its module.
    QString message;
    QString trace;
    QString file; ///< Relative to the bundle root; below `workspace.file_path` while inside the local workspace.
    int line = 0;
    QString details; ///< The trace with the frames of Flowbench, PySpark and the JVM.
    MissingInput missing;

    bool operator==(const TaskError &) const = default;
};

struct SqlResult {
    RowSet table;
    QString queryText;

    bool operator==(const SqlResult &) const = default;
};

/// A notebook cell that has started.
struct Cell {
    QString language; ///< `python`, `sql`, `markdown`, or the name of another magic.
    QString title;
    QString source;
    int line = 0; ///< Where the source starts in its file; 0 in an .ipynb.
    QString printed;
    QList<RowSet> tables;
    std::optional<TaskError> error;
    QStringList images; ///< PNG files in Base64.

    bool operator==(const Cell &) const = default;
};

/// Tables by `catalog.schema.table` and other data by path, sorted.
struct DataUse {
    QStringList reads;
    QStringList writes;
    /// In the order they started. Each has `started_ms`, `ended_ms`, `sql`, `error`, `inputs` and `outputs`; each of
    /// those has a `name` and `fields`, and an output `rowCount`, `size` and `fileCount`. Kept only as lineage events.
    QJsonArray statements;

    bool operator==(const DataUse &) const = default;
};

struct TaskRecord;

struct Attempt {
    State state = State::Pending;
    std::optional<TaskError> error;
    QString logs;
    qint64 startedMs = 0;
    qint64 durationMs = 0; ///< 0 until it ends.
    qint64 setupMs = 0;    ///< The part of that in which it waited for a slot, its environment, Spark or a cluster.
    std::shared_ptr<const TaskRecord> whole; ///< All that the workspace told of it. Null in a kept run.
};

struct LoopStats {
    int total = 0;
    int active = 0;
    int succeeded = 0;
    int failed = 0;

    bool operator==(const LoopStats &) const = default;
};

struct RunRecord;

/// A task or a loop iteration. All but `attempts` and the times describes its last attempt.
struct TaskRecord {
    QString type; ///< The task's kind without `_task`.
    State state = State::Waiting;
    QString message; ///< The workspace's word on the state: what it waits for, or why it did not run.
    qint64 startedMs = 0;
    qint64 durationMs = 0; ///< 0 until it ends.
    qint64 setupMs = 0;    ///< Of its last attempt.
    QList<Attempt> attempts;
    QJsonValue parameters = QJsonValue::Undefined; ///< As received: an object or an array of text.
    TextMap values;                                ///< Task values as JSON text.
    std::optional<QString> output;
    QString logs;
    std::optional<TaskError> error;
    QList<Cell> cells;
    std::optional<bool> outcome;
    std::optional<SqlResult> sql;
    std::optional<QString> alertState;
    std::optional<DbtResult> dbt;
    std::optional<PipelineUpdate> pipeline;
    std::optional<QString> input; ///< An iteration's item, as JSON text.
    QList<TaskRecord> iterations;
    std::optional<LoopStats> stats;
    std::shared_ptr<const RunRecord> child;
    DataUse data;
    QString standIn;            ///< Why the task was imitated rather than run.
    QString reusedFrom;         ///< The kept run in which it ran, when that is not this one.
    qint64 runId = 0;           ///< The workspace's.
    QString bodyKey;            ///< Of a loop. Not kept.
    QString pageUrl;            ///< On Databricks.
    bool awaitsOutputs = false; ///< It has ended, but what it gave has not been fetched yet. Not kept.

    [[nodiscard]] TaskKind kind() const { return taskKindForName(type); }
};

struct TableSummary {
    qint64 count = 0;
    QList<std::pair<QString, QString>> columns; ///< Name and Spark's type name.
};

/// One thing that `expect` wanted and the run did not give.
struct Mismatch {
    QString path;
    QJsonValue expected;
    QJsonValue actual;

    bool operator==(const Mismatch &) const = default;
};

/// The path of a failure that stands for a doubt. Its `actual` is the doubt, and its `expected` the line that accepts
/// it.
inline constexpr QStringView doubtsPath = u"notices";

/// Someone whom the deployed job would have told.
struct Notification {
    QString recipient; ///< An address, or a destination's id.
    QString event;     ///< Such as `on_failure`.
    QString channel;   ///< `email` or `webhook`.
    QString task;      ///< Empty for the job's own.
};

/// A run that was repaired, or one repair of it.
struct RepairRound {
    QString keptRun;
    State result = State::Pending;
    qint64 startedMs = 0;
    qint64 durationMs = 0;
    QStringList tasks; ///< Those that ran in it.
};

/// Of one file of Python.
struct FileLines {
    QSet<int> statements; ///< The lines on which one starts.
    QSet<int> executed;   ///< Those of them that ran.
};

/// The one result of a run, finished or not. Cheap to copy.
struct RunRecord {
    QString id;
    QString name;
    QString job;
    QString workspace;
    State result = State::Pending;
    QString message;
    bool passed = false;
    QList<Mismatch> failures;
    TextMap parameters;
    qint64 startedMs = 0;
    qint64 durationMs = 0;
    QMap<QString, TaskRecord> tasks;
    QMap<QString, TableSummary> tables;
    QMap<QString, RowSet> queries;
    QList<RunRecord> then;
    QList<Notification> notifications;
    QStringList assumed;
    Notices notices;
    /// Set when a task failed because this machine lacks something, so that the run judges nothing.
    QString machineFault;

    bool isInterrupted = false; ///< A program was killed before the run could be judged.
    QString continues;          ///< The kept run that this one re-runs a part of, or repairs.
    QList<RepairRound> repairs; ///< The original first and this one last; empty unless it is a repair.
    /// What its tasks were told of it. A run that continues another is told what that one was.
    qint64 jobId = 0;
    qint64 runId = 0;
    qint64 toldStartMs = 0;

    QString pageUrl;         ///< On Databricks.
    QString scratch;         ///< What `${scratch}` stood for on Databricks, if the run had that schema.
    bool isAttached = false; ///< Something else started it, and nothing has judged it.

    QJsonArray lineage; ///< Its OpenLineage events, once it has ended; with those of the runs that it goes on from.
    QMap<QString, FileLines> lines; ///< By absolute path, when they were measured. Not kept.

    [[nodiscard]] bool isRemote() const { return !workspace.isEmpty() && workspace != u"local"; }
    /// The last of `then`, or else this one.
    [[nodiscard]] const RunRecord &latest() const { return then.isEmpty() ? *this : then.last(); }
    /// This one for 0, and then those of `then`.
    [[nodiscard]] const RunRecord &step(qsizetype index) const { return index == 0 ? *this : then[index - 1]; }
    [[nodiscard]] qsizetype stepCount() const { return then.size() + 1; }
};

struct EngineStatus {
    enum class Phase { Stopped, Installing, Starting, Ready, Failed };

    Phase phase = Phase::Stopped;
    QString detail; ///< The progress of an installation, or why it failed.
    qint64 memoryBytes = 0;
};

} // namespace flowbench
