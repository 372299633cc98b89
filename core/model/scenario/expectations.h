#pragma once

#include "core/model/bundle/bundle.h"
#include "core/results/record/run_record.h"
#include "core/model/jobs/validation.h"
#include "core/model/scenario/matcher.h"

namespace flowbench {

/// Paths and states in `expect` that no record of the job can have. Each fault's path starts below `expect`.
[[nodiscard]] QList<JobFault> checkExpect(const QJsonObject &expect, const Bundle &bundle, const Job &job,
                                          const QStringList &queries = {});

/// Why no event of a run of `job`, whose key is `jobKey`, can have that key.
[[nodiscard]] std::optional<QString> eventKeyFault(const QString &key, const Bundle &bundle, const QString &jobKey,
                                                   const Job &job);

/// Compares only the keys that `expect` names. Without `result` it still wants `SUCCESS`. `notes` gains what
/// `$optional` and `$since` let pass.
[[nodiscard]] QList<Mismatch> mismatches(const QJsonObject &expect, const RunRecord &record,
                                         QStringList *notes = nullptr);

/// A table of the rows that one side of a mismatch has and the other lacks. Its first column says which side.
/// Nothing unless both sides are lists of rows.
[[nodiscard]] std::optional<RowSet> differingRows(const Mismatch &mismatch);

} // namespace flowbench
