#pragma once

#include "core/results/record/dbt_result.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Downloads and reads the archive that a task's `dbt_output` links to. `projectPath` is the task's
/// `project_directory`. Blocks.
[[nodiscard]] Result<DbtResult> readDbtArchive(RestClient &rest, const QJsonValue &dbtOutput,
                                               const QString &projectPath);

} // namespace flowbench
