#pragma once

#include "core/model/jobs/job.h"

namespace flowbench {

/// An object or an array of text, from the settings below the task's kind; undefined for a kind without parameters.
[[nodiscard]] QJsonValue ownParameters(TaskKind kind, const QJsonObject &kindSettings);

/// Whether job parameters reach the task, where they beat its own of the same name.
[[nodiscard]] bool receivesJobParameters(const Task &task);

/// The task's settings with the job's parameters merged in, where they reach it.
[[nodiscard]] QJsonObject pushDownJobParameters(const Task &task, const TextMap &jobParameters);

} // namespace flowbench
