#pragma once

#include "core/results/record/run_record.h"

namespace flowbench::ui {

// The hints that panels show for a run on Databricks, where a local run would have more to show.

/// These two explain why a task has no output, or no logs, to show.
[[nodiscard]] QString remoteOutputHint(const TaskRecord &task);
[[nodiscard]] QString remoteLogsHint(const TaskRecord &task);
[[nodiscard]] QString remoteCellsNote();
[[nodiscard]] QString remoteParametersHint();
[[nodiscard]] QString remoteValuesNote(const RunRecord &run);
[[nodiscard]] QString remoteTablesNote(const RunRecord &run);
[[nodiscard]] QString remoteLineageHint();

} // namespace flowbench::ui
