#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// A coverage goal: something in a job that a scenario can reach.
struct Goal {
    enum class Kind {
        Task, ///< The task's own code runs, rather than a stub.
        True, ///< A condition has that outcome.
        False,
        Handler, ///< The task runs after one of its dependencies has failed.
        Retry,   ///< The task gets a second attempt.
    };

    QString bundleRoot;
    QString job;
    QString task; ///< The key of a task or of a loop's body.
    Kind kind = Kind::Task;
    QStringList reachedBy; ///< The names of the scenarios that reach the goal.

    /// Returns the kind's name in JSON, such as `handler`.
    [[nodiscard]] QString kindName() const;
    /// Returns the label for the goal when nothing reaches it, such as "never false".
    [[nodiscard]] QString lack() const;
};

struct Share {
    qsizetype reached = 0;
    qsizetype total = 0;

    /// Returns 1 if the total is 0.
    [[nodiscard]] double rate() const { return total == 0 ? 1 : double(reached) / double(total); }
    /// The percentage is rounded down, so that 100% means all.
    [[nodiscard]] QString text() const;
};

/// What a set of scenarios has reached of their bundles' jobs and code.
class Coverage {
public:
    /// Does nothing if the job was already added.
    void addJob(const QString &bundleRoot, const QString &key, const Job &job);
    /// Also adds the record's later steps and its child runs.
    void addRun(const QString &bundleRoot, const RunRecord &record, const QString &scenarioName);
    void addLines(const QMap<QString, FileLines> &files);

    [[nodiscard]] const QList<Goal> &goals() const { return m_goals; }
    [[nodiscard]] QList<Goal> gaps() const;
    /// Returns the labels of the unreached goals of a task and of its loop body.
    [[nodiscard]] QStringList lacksOf(const QString &bundleRoot, const QString &job, const Task &task) const;
    /// Keyed by bundle root and job key.
    [[nodiscard]] const QMap<QStringList, Job> &jobs() const { return m_jobs; }
    /// Keyed by absolute path.
    [[nodiscard]] const QMap<QString, FileLines> &files() const { return m_files; }
    /// Counts all goals if `kinds` is empty.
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

/// Returns the lines of the statements that did not run, as in "3, 7-12". No range contains a statement that ran.
[[nodiscard]] QString missedLinesText(const FileLines &file);

} // namespace flowbench
