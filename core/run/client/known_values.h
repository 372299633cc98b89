#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

// Databricks leaves `{{references}}` in a run as they were written. These resolve those that its record decides.
namespace flowbench {

/// Those in the job's parameters that name the job, the run, its start or its trigger's type.
void resolveJobParameters(RunRecord &record, const QString &triggerType);

/// Whether any text below `value` still has a reference.
[[nodiscard]] bool hasReferences(const QJsonValue &value);

/// What the task receives, as far as the run's parameters tell. References may remain.
[[nodiscard]] QJsonValue foreseenParameters(const Task &task, const TextMap &jobParameters);

/// Gives a loop's iterations their `input`, where the record has all that its `inputs` refer to.
void addLoopInputs(RunRecord &record, const Task &loop);
/// For each loop of the job.
void addLoopInputs(RunRecord &record, const Job &job);

/// An iteration's item as JSON text, when one of the body's parameters is just `{{input}}`.
[[nodiscard]] std::optional<QString> inputAmong(const QJsonValue &written, const QJsonValue &received);

} // namespace flowbench
