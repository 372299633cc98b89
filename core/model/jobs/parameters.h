#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

/// Returns the task's own parameters: an object if named, an array if positional, undefined if its kind has none.
[[nodiscard]] QJsonValue ownParameters(TaskKind kind, const QJsonObject &kindSettings);

/// Whether job parameters are pushed down to the task, where they override its own parameters of the same name.
[[nodiscard]] bool receivesJobParameters(const Task &task);

/// Returns the task's settings with the job parameters merged in, if the task receives them.
[[nodiscard]] QJsonObject pushDownJobParameters(const Task &task, const TextMap &jobParameters);

} // namespace flowbench
