#pragma once

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"

namespace flowbench {

/// Returns errors for keys written without a value: any such key in a template, and elsewhere typos like `{total:6}`.
[[nodiscard]] QList<JobFault> valuelessKeys(const yaml::Node &node, bool isTemplate);

} // namespace flowbench
