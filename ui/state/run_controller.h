#pragma once

#include "core/run/runner/runner.h"

#include <QObject>
#include <QPointer>

namespace flowbench {
class BackgroundWork;
}

namespace flowbench::ui {

/// Runs one scenario at a time off the UI thread, and holds what is known of the latest run.
class RunController : public QObject {
    Q_OBJECT

public:
    /// What runs in the scenario's place, for once.
    struct Variant {
        std::optional<Scenario> scenario;
        QStringList changes; ///< A sentence for each.
    };

    ~RunController() override;

    void start(const Bundle &bundle, const Scenario &scenario, const RunOptions &options, const Variant &variant = {});
    void stop();
    /// Stops the run, if there is one, and drops all that is or will be known of it.
    void forget();

    [[nodiscard]] bool isRunning() const { return !m_thread.isNull(); }
    [[nodiscard]] bool isStopping() const { return isRunning() && m_stopping; }
    [[nodiscard]] const Scenario &scenario() const { return m_scenario; }
    /// The work around the run that is under way, such as building a wheel.
    [[nodiscard]] const QString &activity() const { return m_activity; }
    /// Every line of that so far, a deploy's output among them.
    [[nodiscard]] const QString &activityLog() const { return m_activityLog; }
    [[nodiscard]] const QStringList &changes() const { return m_changes; }
    [[nodiscard]] const std::optional<RunRecord> &record() const { return m_record; }
    [[nodiscard]] const RunOptions &options() const { return m_options; }
    /// Of the latest local run that got to its end, which may be an earlier one than that of record().
    [[nodiscard]] const QString &lastId() const { return m_lastId; }
    /// Why the run could not start, or was lost.
    [[nodiscard]] const std::optional<Error> &error() const { return m_error; }

signals:
    void started();
    void changed();
    void finished();
    /// What a run on Databricks had to say after it was stopped, such as what it could not remove. Before finished().
    void stoppedWithRemarks(const QStringList &remarks);
    /// A re-run found no clean state, and record() is the earlier one again. No `tasks` stand for the whole job.
    void earlierPointOffered(const QString &reason, const QStringList &tasks);

private:
    void finish(const Result<RunRecord> &result);

    QPointer<BackgroundWork> m_thread;
    bool m_stopping = false;
    bool m_forgotten = false;
    Scenario m_scenario;
    QString m_activity;
    QString m_activityLog;
    QStringList m_changes;
    QStringList m_warningsAtStop;
    std::optional<RunRecord> m_record;
    std::optional<Error> m_error;
    RunOptions m_options;
    QString m_lastId;
    std::optional<QStringList> m_earlierPoint;
    std::pair<Scenario, std::optional<RunRecord>> m_before;
};

} // namespace flowbench::ui
