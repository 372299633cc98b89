#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

/// Keys that were typed without a value: all of them in a template, and elsewhere those like `{total:6}`.
[[nodiscard]] QList<JobFault> valuelessKeys(const yaml::Node &node, bool isTemplate);

} // namespace flowbench
