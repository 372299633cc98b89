#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// Something in a job that a scenario can reach.
struct Goal {
    enum class Kind {
        Task, ///< Its own code runs, rather than a stub.
        True, ///< A condition has that outcome.
        False,
        Handler, ///< It runs after a task that it depends on has failed.
        Retry,   ///< It gets a second attempt.
    };

    QString bundleRoot;
    QString job;
    QString task; ///< Or a loop's body.
    Kind kind = Kind::Task;
    QStringList reachedBy; ///< The names of scenarios.

    /// As JSON has it, such as `handler`.
    [[nodiscard]] QString kindName() const;
    /// What is missing when nothing reaches it, such as "never false".
    [[nodiscard]] QString lack() const;
};

struct Share {
    qsizetype reached = 0;
    qsizetype total = 0;

    /// Of nothing, all is reached.
    [[nodiscard]] double rate() const { return total == 0 ? 1 : double(reached) / double(total); }
    /// Rounded down, so that 100% means all.
    [[nodiscard]] QString text() const;
};

/// What a set of scenarios has reached of their bundles' jobs and code.
class Coverage {
public:
    /// Passes over a job that it has already.
    void addJob(const QString &bundleRoot, const QString &key, const Job &job);
    /// With its further runs and its child runs.
    void addRun(const QString &bundleRoot, const RunRecord &record, const QString &scenarioName);
    void addLines(const QMap<QString, FileLines> &files);

    [[nodiscard]] const QList<Goal> &goals() const { return m_goals; }
    [[nodiscard]] QList<Goal> gaps() const;
    /// What nothing reaches of a task and of its loop body.
    [[nodiscard]] QStringList lacksOf(const QString &bundleRoot, const QString &job, const Task &task) const;
    /// By bundle root and key.
    [[nodiscard]] const QMap<QStringList, Job> &jobs() const { return m_jobs; }
    /// By absolute path.
    [[nodiscard]] const QMap<QString, FileLines> &files() const { return m_files; }
    /// Without `kinds`, of all goals.
    [[nodiscard]] Share goalShare(const QList<Goal::Kind> &kinds = {}) const;
    [[nodiscard]] Share lineShare() const;
    /// A title and a share for each kind of goal that the jobs have, and for lines.
    [[nodiscard]] QList<std::pair<QString, Share>> summary() const;

private:
    void addTask(const QStringList &place, const Task &task, const TaskRecord &record, const QString &scenarioName);
    void reach(const QStringList &place, Goal::Kind kind, const QString &scenarioName);

    QMap<QStringList, Job> m_jobs;
    QList<Goal> m_goals;
    QHash<std::pair<QStringList, int>, qsizetype> m_goalAt;
    QMap<QString, FileLines> m_files;
};

/// The statements that did not run, as in "3, 7-12". A range has no statement that ran.
[[nodiscard]] QString missedLinesText(const FileLines &file);

} // namespace flowbench
