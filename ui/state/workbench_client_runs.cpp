#include "ui/state/workbench.h"

#include "ui/state/run_parts.h"

namespace flowbench::ui {

void Workbench::showClientRun(qint64 runId)
{
    m_opening.abandon();
    // It stays empty until the first word of the run arrives.
    const auto latest = std::make_shared<std::optional<KeptView>>();
    const auto follow = [this, runId, latest](const std::stop_token &stop) {
        const auto tell = [&](const ClientRun &run) {
            QMetaObject::invokeMethod(this, [this, run, stop, latest] {
                if (!stop.stop_requested())
                    adoptFollowed(latest->emplace(KeptView::ofClientRun(run)));
            });
        };
        return followClientRun(runId, tell, stop);
    };
    m_following.start(follow, [this, latest](const Error &error) {
        if (!*latest) {
            closeKeptRun();
            emit openFailed(error);
            return;
        }
        adoptFollowed((*latest)->lost(error.message));
    });
}

void Workbench::adoptFollowed(const KeptView &view)
{
    const ClientRun run = view.client.value_or(ClientRun());
    const bool isSameRun = clientRun() && clientRun()->record.id == run.record.id;
    const ClientRun before = isSameRun ? *clientRun() : ClientRun();
    m_kept = view;
    if (!isSameRun)
        m_selection.clear();
    if (!isSameRun || before.loss != run.loss)
        emit keptRunChanged();
    if (before.settings != run.settings || before.record.parameters != run.record.parameters)
        replan();
    else
        emit resultsChanged();
    if (!isSameRun)
        emit selectionChanged();

    const QStringList failedTask = pathToFirstFailure(partsOf(run.record));
    if (!failedTask.isEmpty() && pathToFirstFailure(partsOf(before.record)).isEmpty()) {
        select(failedTask);
        emit failureSelected();
    }
}

bool Workbench::showsProgress() const
{
    return m_runs.isRunning() || (clientRun() && m_following.isBusy() && !hasEnded(clientRun()->record.result));
}

} // namespace flowbench::ui
