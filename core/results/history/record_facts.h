#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// One value that can differ between two runs.
struct ComparedValue {
    QString section; ///< Such as `state` or `value`.
    QString text;
    std::optional<RowSet> rows; ///< Set instead of `text` for a result set.
};

/// Returns a run's inputs and results by their path in the record, without tables and logs. Its job and run ids are
/// replaced with `<id>`, and times during the run with `<time>`.
[[nodiscard]] QMap<QString, ComparedValue> factsOf(const RunRecord &record);

/// Adds each leaf value of `json` under its path. In a list of tasks, the path uses `task_key` instead of the index.
void addJsonFacts(QMap<QString, ComparedValue> &facts, const QString &section, const QString &path,
                  const QJsonValue &json);

} // namespace flowbench
