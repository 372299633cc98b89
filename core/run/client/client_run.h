#pragma once

#include "core/results/record/run_record.h"

#include <QJsonObject>

#include <functional>
#include <stop_token>

namespace flowbench {

/// A run that another client, or a trigger, started in the local workspace. It has no expectations to check.
struct ClientRun {
    RunRecord record;
    QJsonObject settings; ///< The name and tasks, taken from the run, since its job may have changed or be gone.
    QString trigger;      ///< Such as `ONE_TIME`.
    QString loss;         ///< Why the run can no longer be followed.
};

/// The name and tasks of a job, from an answer of `runs/get`.
[[nodiscard]] QJsonObject settingsOfRun(const QJsonObject &run);

/// Calls `onChange` with the run's current state and after each change, including a later repair. Once the run has
/// ended, this does not keep the workspace awake. Blocks until it is stopped or the run is lost, and returns the cause.
[[nodiscard]] Error followClientRun(qint64 runId, const std::function<void(const ClientRun &)> &onChange,
                                    const std::stop_token &stop);

struct WorkspaceFile {
    QByteArray content;
    QString type; ///< Such as `py`. A notebook's path has no extension to show it.
};

/// Reads a notebook or file from the local workspace. Blocks.
[[nodiscard]] Result<WorkspaceFile> readWorkspaceFile(const QString &path, const std::stop_token &stop);

} // namespace flowbench
