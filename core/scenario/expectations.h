#pragma once

#include "core/bundle/bundle.h"
#include "core/jobs/run_record.h"
#include "core/jobs/validation.h"

namespace flowbench {

/// Paths and states in `expect` that no record of the job can have. Each fault's path starts below `expect`.
[[nodiscard]] QList<JobFault> checkExpect(const QJsonObject &expect, const Bundle &bundle, const Job &job,
                                          const QStringList &queries = {});

/// Compares only the keys that `expect` names. Without `result` it still wants `SUCCESS`.
[[nodiscard]] QList<Mismatch> mismatches(const QJsonObject &expect, const RunRecord &record);

/// Why `key`, which starts with $, cannot take `operand`. Nothing for any other key.
[[nodiscard]] std::optional<QString> operatorFault(const QString &key, const QJsonValue &operand);
[[nodiscard]] bool isOperator(const QString &key);

/// A table of the rows that one side of a mismatch has and the other lacks. Its first column says which side.
/// Nothing unless both sides are lists of rows.
[[nodiscard]] std::optional<RowSet> differingRows(const Mismatch &mismatch);

} // namespace flowbench
