#pragma once

#include "core/common/base/json.h"

namespace flowbench {

// The parts that all of Flowbench's OpenLineage events share. docs/lineage.md describes the mapping.

/// The `flowbench_run` facet, which says which execution an event is about. Fields that do not apply are nullopt.
struct Coordinates {
    qint64 jobRunId = 0;
    qint64 repair = 0;
    std::optional<qint64> taskRunId;
    std::optional<qint64> attempt;
    std::optional<qint64> loopRunId;
    std::optional<qint64> index;

    /// Returns nullopt for a statement's event, which has no such facet.
    [[nodiscard]] static std::optional<Coordinates> of(const QJsonValue &event);
    [[nodiscard]] QJsonObject json() const;
    /// A UUID that depends on the task run alone or, without one, on the job run and its repair.
    [[nodiscard]] QString runId() const;
};

/// Returns a name-based UUID, which is always the same for the same text.
[[nodiscard]] QString uuidFor(const QString &name);
/// `<job.name>.event.<type in lower case>`.
[[nodiscard]] QString eventKey(const QJsonValue &event);
/// Returns `fields` plus `_producer` and `_schemaURL`. `name` and `version` identify the facet's published schema;
/// without a version, `name` is a definition in the core schema.
[[nodiscard]] QJsonObject facet(const QString &name, const QString &version, QJsonObject fields);
[[nodiscard]] QString eventProducer();

inline constexpr QStringView eventSchema = u"https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/";

} // namespace flowbench
