#pragma once

#include "core/common/base/result.h"
#include "core/model/jobs/states.h"

#include <stop_token>

namespace flowbench {

/// A run in the local workspace's persistent sandbox.
struct ListedRun {
    qint64 id = 0;
    QString name;
    State state = State::Pending;
    qint64 startedMs = 0;

    bool operator==(const ListedRun &) const = default;
};

/// What goes on in the local workspace apart from scenarios.
struct WorkspaceOverview {
    static constexpr qsizetype maxRuns = 50;

    bool isRunning = false;
    bool firesTriggers = false;
    QStringList triggerProblems; ///< Each names a job, and why its trigger cannot fire.
    QList<ListedRun> runs;       ///< The latest start first.
    QString fault;               ///< Why the overview of a running workspace is incomplete.

    bool operator==(const WorkspaceOverview &) const = default;
};

/// Neither starts the workspace nor keeps it awake. Blocks.
[[nodiscard]] WorkspaceOverview readWorkspaceOverview(const std::stop_token &stop);

/// Starts the workspace if need be. Blocks.
[[nodiscard]] Result<> switchTriggers(bool isOn, const std::stop_token &stop);

} // namespace flowbench
