#pragma once

#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/api/paging.h"

#include <QJsonObject>

// Converts runs to the JSON of the Jobs API.
namespace flowbench {

class JobRun;
class TaskRun;

/// Returns the run's JSON without its tasks and clusters.
[[nodiscard]] QJsonObject jobRunSummaryJson(const JobRun &run);
[[nodiscard]] QJsonObject jobRunJson(const JobRun &run, const Page &page, bool withHistory);
/// Rewrites the jobRunJson() of a finished run so that the run appears to be still running.
[[nodiscard]] QJsonObject asStillRunning(QJsonObject run);
[[nodiscard]] QJsonObject taskRunJson(const TaskRun &run, const Page &page, bool withResolvedValues);
[[nodiscard]] QJsonObject outputJson(const TaskRun &run, const DbtArtifacts &artifacts);

} // namespace flowbench
