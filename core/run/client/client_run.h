#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

#include <functional>
#include <stop_token>

namespace flowbench {

/// A run that another client, or a trigger, started in the local workspace. Nothing judges it.
struct ClientRun {
    RunRecord record;
    QJsonObject settings; ///< Its name and tasks, as the run itself tells them: its job may be changed or gone.
    QString trigger;      ///< Such as `ONE_TIME`.
    QString loss;         ///< Why it can no longer be followed.
};

/// The name and tasks of a job, from an answer of `runs/get`.
[[nodiscard]] QJsonObject settingsOfRun(const QJsonObject &run);

/// Tells of the run as it stands and then of each change, a later repair too. Once the run has ended, this does not
/// keep the workspace awake. It blocks until it is stopped or the run is lost, and gives the cause.
[[nodiscard]] Error followClientRun(qint64 runId, const std::function<void(const ClientRun &)> &tell,
                                    const std::stop_token &stop);

struct WorkspaceFile {
    QByteArray content;
    QString type; ///< Such as `py`, which a notebook's path does not tell.
};

/// A notebook or file as the local workspace has it now. Blocks.
[[nodiscard]] Result<WorkspaceFile> readWorkspaceFile(const QString &path, const std::stop_token &stop);

} // namespace flowbench
