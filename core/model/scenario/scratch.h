#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

struct RunRecord;

/// Replaces `${scratch}`, `${scratch.catalog}` and `${scratch.schema}`. `scratch` is a `catalog.schema`.
[[nodiscard]] QString withScratch(QString text, const QString &scratch);
/// Replaces the `${scratch}` placeholders in all values and keys of `node`.
[[nodiscard]] yaml::Node withScratch(const yaml::Node &node, const QString &scratch);

/// The inverse of withScratch(), since the schema has another name on another workspace. A catalog name alone stays.
[[nodiscard]] QString withoutScratch(QString text, const QString &scratch);
/// Puts the `${scratch}` placeholders back in all values and keys of `node`.
[[nodiscard]] yaml::Node withoutScratch(const yaml::Node &node, const QString &scratch);

/// Returns the schema that `${scratch}` stood for in that run.
[[nodiscard]] QString scratchOf(const RunRecord &record);

/// Returns errors for misspelt placeholders such as `${scratch.name}`, in values and keys.
[[nodiscard]] QList<JobFault> scratchFaults(const yaml::Node &node);

} // namespace flowbench
