#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

struct RunRecord;

/// Replaces `${scratch}`, `${scratch.catalog}` and `${scratch.schema}`. `scratch` is a `catalog.schema`.
[[nodiscard]] QString withScratch(QString text, const QString &scratch);
/// In values and keys.
[[nodiscard]] yaml::Node withScratch(const yaml::Node &node, const QString &scratch);

/// The other way round, since on another workspace the schema has another name. A catalog alone stays.
[[nodiscard]] QString withoutScratch(QString text, const QString &scratch);
/// In values and keys.
[[nodiscard]] yaml::Node withoutScratch(const yaml::Node &node, const QString &scratch);

/// What `${scratch}` stood for in that run.
[[nodiscard]] QString scratchOf(const RunRecord &record);

/// Misspellings such as `${scratch.name}`, in values and keys.
[[nodiscard]] QList<JobFault> scratchFaults(const yaml::Node &node);

} // namespace flowbench
