#pragma once

#include "core/common/base/json.h"
#include "core/model/jobs/task_kind.h"

#include <QHash>
#include <QSet>

#include <memory>
#include <optional>

namespace flowbench {

enum class RunIf { AllSuccess, AtLeastOneSuccess, NoneFailed, AllDone, AtLeastOneFailed, AllFailed };

/// Such as `ALL_DONE`.
[[nodiscard]] QString runIfName(RunIf runIf);
[[nodiscard]] std::optional<RunIf> runIfForName(QStringView name);
[[nodiscard]] QStringList runIfNames();

/// The kinds, without `_task`, that a task's settings name. A valid task names one.
[[nodiscard]] QStringList taskTypesIn(const QJsonObject &settings);

struct Dependency {
    QString taskKey;
    std::optional<bool> outcome;
};

/// A typed view of a task's Jobs API settings.
struct Task {
    QString key;
    TaskKind kind = TaskKind::Other;
    QString type; ///< The kind's name as the settings have it, also when Flowbench does not know that kind.
    QList<Dependency> dependsOn;
    RunIf runIf = RunIf::AllSuccess;
    bool disabled = false;
    std::shared_ptr<const Task> body; ///< A loop's nested task.
    JsonPath path;                    ///< From the job's settings to this task's, such as {"tasks", "2"}.
    QJsonObject settings;

    [[nodiscard]] static Task fromSettings(const QJsonObject &settings, const JsonPath &path = {});

    [[nodiscard]] const TaskTraits &traits() const { return traitsOf(kind); }
    [[nodiscard]] QString kindKey() const { return type + u"_task"_s; }
    /// The object under kindKey().
    [[nodiscard]] QJsonObject kindSettings() const { return settings.value(kindKey()).toObject(); }
    /// The workspace path of the notebook, script or SQL file that it runs; empty for other tasks.
    [[nodiscard]] QString codePath() const;
    [[nodiscard]] bool isCondition() const { return kind == TaskKind::Condition; }
    [[nodiscard]] bool isLoop() const { return kind == TaskKind::Loop; }
    [[nodiscard]] bool isRunJob() const { return kind == TaskKind::RunJob; }
};

struct JobParameter {
    QString name;
    QString defaultValue;
};

/// A typed view of a job's Jobs API settings. It accepts any; validateJob() says what is wrong with them.
class Job {
public:
    Job() = default;
    explicit Job(const QJsonObject &settings);

    [[nodiscard]] const QJsonObject &settings() const { return m_settings; }
    [[nodiscard]] QString name() const { return m_settings.value(u"name").toString(); }
    [[nodiscard]] QList<JobParameter> parameters() const;
    [[nodiscard]] QStringList parameterNames() const;
    /// The first that a task names outright; else empty.
    [[nodiscard]] QString warehouseId() const;

    /// Without loop bodies, in the order of the settings.
    [[nodiscard]] const QList<Task> &tasks() const { return m_tasks; }
    [[nodiscard]] QStringList taskKeys() const;
    /// Null for an unknown key, and for a loop body's.
    [[nodiscard]] const Task *taskForKey(const QString &key) const;
    [[nodiscard]] QList<const Task *> tasksAndBodies() const;
    [[nodiscard]] const Task *taskOrBodyForKey(const QString &key) const;
    /// Loop bodies count too.
    [[nodiscard]] bool hasTaskOfKind(TaskKind kind) const;

    /// The existing tasks that `key` depends on directly.
    [[nodiscard]] QStringList dependencies(const QString &key) const;
    /// The tasks that depend on `key` directly.
    [[nodiscard]] QStringList dependents(const QString &key) const { return m_dependents.value(key); }
    [[nodiscard]] QSet<QString> ancestors(const QString &key) const;
    [[nodiscard]] QSet<QString> descendants(const QString &key) const;
    /// Each task after those it depends on. Tasks in or below a cycle are left out.
    [[nodiscard]] QList<const Task *> inRunOrder() const;

private:
    QJsonObject m_settings;
    QList<Task> m_tasks;
    QHash<QString, qsizetype> m_indexForKey;
    QHash<QString, QStringList> m_dependents;
};

} // namespace flowbench
