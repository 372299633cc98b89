#pragma once

#include "core/common/base/json.h"
#include "core/model/jobs/task_kind.h"

#include <QHash>
#include <QSet>

#include <memory>
#include <optional>

namespace flowbench {

enum class RunIf { AllSuccess, AtLeastOneSuccess, NoneFailed, AllDone, AtLeastOneFailed, AllFailed };

/// Returns the Jobs API name, such as `ALL_DONE`.
[[nodiscard]] QString runIfName(RunIf runIf);
[[nodiscard]] std::optional<RunIf> runIfForName(QStringView name);
[[nodiscard]] QStringList runIfNames();

/// Returns the task types in `settings`, without the `_task` suffix. A valid task has exactly one.
[[nodiscard]] QStringList taskTypesIn(const QJsonObject &settings);

struct Dependency {
    QString taskKey;
    std::optional<bool> outcome;
};

/// A typed view of a task's Jobs API settings.
struct Task {
    QString key;
    TaskKind kind = TaskKind::Other;
    QString type; ///< The task type as the settings name it, even when Flowbench does not know that type.
    QList<Dependency> dependsOn;
    RunIf runIf = RunIf::AllSuccess;
    bool disabled = false;
    std::shared_ptr<const Task> body; ///< A loop's nested task.
    JsonPath path;                    ///< The path of this task in the job's settings, such as {"tasks", "2"}.
    QJsonObject settings;

    [[nodiscard]] static Task fromSettings(const QJsonObject &settings, const JsonPath &path = {});

    [[nodiscard]] const TaskTraits &traits() const { return traitsOf(kind); }
    [[nodiscard]] QString kindKey() const { return type + u"_task"_s; }
    /// Returns the object under kindKey(), such as the task's `notebook_task`.
    [[nodiscard]] QJsonObject kindSettings() const { return settings.value(kindKey()).toObject(); }
    /// Returns the workspace path of the task's notebook, script or SQL file, or an empty string if it has none.
    [[nodiscard]] QString codePath() const;
    [[nodiscard]] bool isCondition() const { return kind == TaskKind::Condition; }
    [[nodiscard]] bool isLoop() const { return kind == TaskKind::Loop; }
    [[nodiscard]] bool isRunJob() const { return kind == TaskKind::RunJob; }
};

struct JobParameter {
    QString name;
    QString defaultValue;
};

/// A typed view of a job's Jobs API settings. It accepts invalid settings too; validateJob() reports the errors.
class Job {
public:
    Job() = default;
    explicit Job(const QJsonObject &settings);

    [[nodiscard]] const QJsonObject &settings() const { return m_settings; }
    [[nodiscard]] QString name() const { return m_settings.value(u"name").toString(); }
    [[nodiscard]] QList<JobParameter> parameters() const;
    [[nodiscard]] QStringList parameterNames() const;
    /// Returns the first literal `warehouse_id` of any task, or an empty string.
    [[nodiscard]] QString warehouseId() const;

    /// Returns the top-level tasks, without loop bodies, in the order of the settings.
    [[nodiscard]] const QList<Task> &tasks() const { return m_tasks; }
    [[nodiscard]] QStringList taskKeys() const;
    /// Returns null for an unknown key, and for the key of a loop body.
    [[nodiscard]] const Task *taskForKey(const QString &key) const;
    [[nodiscard]] QList<const Task *> tasksAndBodies() const;
    [[nodiscard]] const Task *taskOrBodyForKey(const QString &key) const;
    /// Loop bodies count too.
    [[nodiscard]] bool hasTaskOfKind(TaskKind kind) const;

    /// Returns the keys of the existing tasks that `key` depends on directly.
    [[nodiscard]] QStringList dependencies(const QString &key) const;
    /// Returns the keys of the tasks that depend on `key` directly.
    [[nodiscard]] QStringList dependents(const QString &key) const { return m_dependents.value(key); }
    [[nodiscard]] QSet<QString> ancestors(const QString &key) const;
    [[nodiscard]] QSet<QString> descendants(const QString &key) const;
    /// Returns the tasks in topological order. Tasks in or downstream of a cycle are left out.
    [[nodiscard]] QList<const Task *> inRunOrder() const;

private:
    QJsonObject m_settings;
    QList<Task> m_tasks;
    QHash<QString, qsizetype> m_indexForKey;
    QHash<QString, QStringList> m_dependents;
};

} // namespace flowbench
