#pragma once

#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/api/paging.h"

#include <QJsonObject>

// Runs in the shapes of the Jobs API.
namespace flowbench {

class JobRun;
class TaskRun;

/// Without its tasks and clusters.
[[nodiscard]] QJsonObject jobRunSummaryJson(const JobRun &run);
[[nodiscard]] QJsonObject jobRunJson(const JobRun &run, const Page &page, bool withHistory);
/// What jobRunJson() gave of a run that has ended, as it was a moment before.
[[nodiscard]] QJsonObject asStillRunning(QJsonObject run);
[[nodiscard]] QJsonObject taskRunJson(const TaskRun &run, const Page &page, bool withResolvedValues);
[[nodiscard]] QJsonObject outputJson(const TaskRun &run, const DbtArtifacts &artifacts);

} // namespace flowbench
