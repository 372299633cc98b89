#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"

// Databricks returns a run's `{{references}}` unresolved. These functions resolve those that the record has values for.
namespace flowbench {

/// Resolves the references in the job's parameters to the job, the run, its start time or its trigger type.
void resolveJobParameters(RunRecord &record, const QString &triggerType);

/// Whether any text below `value` still has a reference.
[[nodiscard]] bool hasReferences(const QJsonValue &value);

/// Predicts the parameters that the task receives from its settings and the job's parameters. References may remain.
[[nodiscard]] QJsonValue predictedParameters(const Task &task, const TextMap &jobParameters);

/// Sets the `input` of a loop's iterations, if the record has every value that the loop's `inputs` refer to.
void addLoopInputs(RunRecord &record, const Task &loop);
/// Sets the inputs for every loop of the job.
void addLoopInputs(RunRecord &record, const Job &job);

/// Returns an iteration's item as JSON text, if one of the loop body's parameters is exactly `{{input}}`.
[[nodiscard]] std::optional<QString> inputAmong(const QJsonValue &written, const QJsonValue &received);

} // namespace flowbench
