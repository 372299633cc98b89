#pragma once

#include "core/common/base/json.h"

namespace flowbench {

// What every OpenLineage event of Flowbench's has. docs/lineage.md gives the mapping.

/// The `flowbench_run` facet: which execution an event is about. What does not apply is nothing.
struct Coordinates {
    qint64 jobRunId = 0;
    qint64 repair = 0;
    std::optional<qint64> taskRunId;
    std::optional<qint64> attempt;
    std::optional<qint64> loopRunId;
    std::optional<qint64> index;

    /// Nothing for a statement.
    [[nodiscard]] static std::optional<Coordinates> of(const QJsonValue &event);
    [[nodiscard]] QJsonObject json() const;
    /// A UUID that depends on the task run alone or, without one, on the job run and its repair.
    [[nodiscard]] QString runId() const;
};

/// The same for the same text.
[[nodiscard]] QString uuidFor(const QString &name);
/// `<job.name>.event.<type in lower case>`.
[[nodiscard]] QString eventKey(const QJsonValue &event);
/// `fields` with what each facet carries. `name` and `version` are those of its published schema; without a
/// version, `name` is a definition in the core schema.
[[nodiscard]] QJsonObject facet(const QString &name, const QString &version, QJsonObject fields);
[[nodiscard]] QString eventProducer();

inline constexpr QStringView eventSchema = u"https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/";

} // namespace flowbench
