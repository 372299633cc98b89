#pragma once

#include "core/runner/runner.h"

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
    ~RunController() override;

    enum class Data { Fresh, Kept };

    /// With `Kept`, only the steps that the scenario has gained run, if nothing else has changed.
    void start(const Bundle &bundle, const Scenario &scenario, Data data);
    void stop();
    /// Stops the run, if there is one, and drops all that is or will be known of it.
    void forget();

    [[nodiscard]] bool isRunning() const { return !m_thread.isNull(); }
    [[nodiscard]] bool isStopping() const { return isRunning() && m_stopping; }
    [[nodiscard]] const Scenario &scenario() const { return m_scenario; }
    /// The work around the run that is under way, such as building a wheel.
    [[nodiscard]] const QString &activity() const { return m_activity; }
    [[nodiscard]] const std::optional<RunRecord> &record() const { return m_record; }
    /// The sandbox of the latest run, once that has ended. Null after a teardown, or a run that was cut short.
    [[nodiscard]] const std::shared_ptr<const KeptData> &keptData() const { return m_kept; }
    /// Why the run could not start, or was lost.
    [[nodiscard]] const std::optional<Error> &error() const { return m_error; }

signals:
    void started();
    void changed();
    void finished();

private:
    void finish(const Result<RunRecord> &result);

    QPointer<BackgroundWork> m_thread;
    bool m_stopping = false;
    bool m_forgotten = false;
    Scenario m_scenario;
    QString m_activity;
    std::optional<RunRecord> m_record;
    std::optional<Error> m_error;
    std::shared_ptr<const KeptData> m_kept;
};

} // namespace flowbench::ui
