#pragma once

#include "core/results/record/run_record.h"

namespace flowbench {

/// One thing that can differ between two runs.
struct Fact {
    QString section; ///< Such as `state` or `value`.
    QString text;
    std::optional<RowSet> rows; ///< In place of `text`.
};

/// What a run was given and what it gave, by path in the record, without its tables and logs. The ids of its runs and
/// the times while it ran read `<id>` and `<time>`.
[[nodiscard]] QMap<QString, Fact> factsOf(const RunRecord &record);

/// Each value below `json` that holds no other, by path. Tasks go by their key.
void addJsonFacts(QMap<QString, Fact> &facts, const QString &section, const QString &path, const QJsonValue &json);

} // namespace flowbench
