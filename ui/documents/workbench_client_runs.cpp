#include "ui/documents/workbench.h"

#include "ui/documents/run_parts.h"

#include <QDateTime>

namespace flowbench::ui {

void Workbench::showClientRun(qint64 runId)
{
    m_opening.abandon();
    // It stays empty until the first word of the run arrives.
    const auto latest = std::make_shared<std::optional<ClientRun>>();
    const auto follow = [this, runId, latest](const std::stop_token &stop) {
        const auto tell = [&](const ClientRun &run) {
            QMetaObject::invokeMethod(this, [this, run, stop, latest] {
                if (!stop.stop_requested())
                    adoptClientRun(latest->emplace(run));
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
        ClientRun run = **latest;
        run.loss = error.message;
        if (!hasEnded(run.record.result)) {
            markInterrupted(run.record);
            run.record.message = error.message;
            run.record.durationMs = QDateTime::currentMSecsSinceEpoch() - run.record.startedMs;
        }
        adoptClientRun(run);
    });
}

void Workbench::adoptClientRun(const ClientRun &run)
{
    const bool isSameRun = clientRun() && clientRun()->record.id == run.record.id;
    const ClientRun before = isSameRun ? *clientRun() : ClientRun();
    m_kept = KeptView::ofClientRun(run);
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
    return m_runs.isRunning() || (clientRun() && clientRun()->loss.isEmpty() && !hasEnded(clientRun()->record.result));
}

} // namespace flowbench::ui
