#pragma once

#include "core/workspace/api/dbt_artifacts.h"

#include <QJsonObject>

// Runs in the shapes of the Jobs API.
namespace flowbench {

class JobRun;
class TaskRun;

inline constexpr qsizetype pageSize = 100;

/// Cuts the named arrays to the page that starts at `offset`, and adds `next_page_token` when more follows.
[[nodiscard]] QJsonObject pageOf(QJsonObject object, const QStringList &arrays, qsizetype offset);

[[nodiscard]] QJsonObject jobRunJson(const JobRun &run, qsizetype offset, bool withHistory);
[[nodiscard]] QJsonObject taskRunJson(const TaskRun &run, qsizetype offset, bool withResolvedValues);
[[nodiscard]] QJsonObject outputJson(const TaskRun &run, const DbtArtifacts &artifacts);

} // namespace flowbench
