#pragma once

#include <QStringList>

namespace flowbench {

/// What a task runs. `Other` is any kind of the Jobs API that Flowbench does not know, and has to stay last.
enum class TaskKind {
    Notebook,
    Script,
    Wheel,
    Jar,
    SparkSubmit,
    Sql,
    Dbt,
    Pipeline,
    Alert,
    Condition,
    Loop,
    RunJob,
    Dashboard,
    PowerBi,
    DbtCloud,
    DbtPlatform,
    Other,
};

/// All that differs between the kinds of task, apart from how each is run. A test fails for a row that leaves one of
/// the enums `Undecided`.
struct TaskTraits {
    /// `Optional` is serverless unless the task names a cluster. `Required` needs an environment or a cluster.
    enum class Compute { Undecided, None, Optional, Required, NewCluster };
    /// What `codeField` names in the workspace.
    enum class Code { Undecided, None, Notebook, File, Folder };
    /// When `runs/get-output` has something for the task.
    enum class Output { Undecided, Never, OnFailure, Always };
    /// Where Databricks returns what the task printed.
    enum class Logs { Undecided, None, InOutput, InCells };
    /// Whether job parameters are pushed down to the task's named parameters.
    enum class JobParameters { Undecided, Withheld, PushedDown };
    /// Whether `jobs/create` accepts a reference to `{{tasks.KEY.output}}`.
    enum class OutputReferences { Undecided, Refused, Accepted };

    TaskKind kind;
    QString name;      ///< The key of the kind's settings in a task, without `_task`.
    const char *label; ///< The display name, untranslated.
    QString icon;      ///< The name of an icon in `resources/icons`.
    Compute compute;
    Code code;
    Output output;
    Logs logs;
    JobParameters jobParameters;
    OutputReferences outputReferences;
    // The next three name fields of the kind's settings, and are empty when it has no such field.
    QString namedParameters;
    QString positionalParameters;
    QString codeField; ///< A dotted path, such as `file.path`.
    /// For a task that acts on an outside service, a message that says what a local run skips. Otherwise empty.
    QString standInReason;
};

/// Returns one row for each kind, in the order of the enumerators.
[[nodiscard]] const QList<TaskTraits> &allTaskTraits();
[[nodiscard]] const TaskTraits &traitsOf(TaskKind kind);
[[nodiscard]] TaskKind taskKindForName(QStringView name);

} // namespace flowbench
