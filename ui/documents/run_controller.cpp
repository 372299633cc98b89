#include "ui/documents/run_controller.h"

#include "core/base/background.h"

namespace flowbench::ui {

RunController::~RunController()
{
    delete m_thread; // It posts to this object, so it must end first.
}

void RunController::start(const Bundle &bundle, const Scenario &scenario, Data data)
{
    if (isRunning())
        return;
    m_stopping = m_forgotten = false;
    m_scenario = scenario;
    m_activity.clear();
    m_record.reset();
    m_error.reset();

    const auto post = [this](const auto &update) {
        QMetaObject::invokeMethod(this, [this, update] {
            if (m_forgotten)
                return;
            update();
            emit changed();
        });
    };
    const RunListener listener{
        [this, post](const QString &line) { post([this, line] { m_activity = line; }); },
        [this, post](const RunRecord &record) {
            post([this, record] {
                m_record = record;
                m_activity.clear();
            });
        },
        [this, post](const std::shared_ptr<const KeptData> &kept) { post([this, kept] { m_kept = kept; }); }};
    const std::shared_ptr<const KeptData> earlier = data == Data::Kept ? m_kept : nullptr;
    m_kept.reset();
    m_thread = inBackground(
        this, [=](const std::stop_token &stop) { return runScenario(bundle, scenario, listener, stop, earlier.get()); },
        [this](const Result<RunRecord> &result) { finish(result); });
    emit started();
    emit changed();
}

void RunController::finish(const Result<RunRecord> &result)
{
    m_thread.clear();
    if (!m_forgotten) {
        // The states of a run that was lost would stay "running" for ever.
        m_record = result ? std::optional(*result) : std::nullopt;
        m_error = result ? std::nullopt : std::optional(result.error());
    }
    emit changed();
    emit finished();
}

void RunController::stop()
{
    if (!isRunning())
        return;
    m_stopping = true;
    m_thread->requestStop();
    emit changed();
}

void RunController::forget()
{
    m_forgotten = true;
    m_record.reset();
    m_error.reset();
    m_kept.reset();
    stop();
    emit changed();
}

} // namespace flowbench::ui
