#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

/// Unknown keys and values of the wrong form in a scenario or in folder defaults, whatever the job is.
[[nodiscard]] QList<JobFault> shapeFaults(const yaml::Node &keys);

/// The keys that say what one scenario tests, and so cannot be folder defaults.
[[nodiscard]] QStringList keysWithoutDefaults();
[[nodiscard]] QStringList environmentFields();

/// Keys that were typed without a value: all of them in a template, and elsewhere those like `{total:6}`.
[[nodiscard]] QList<JobFault> valuelessKeys(const yaml::Node &node, bool isTemplate);

} // namespace flowbench
