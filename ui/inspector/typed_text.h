#pragma once

#include "core/common/base/yaml.h"

namespace flowbench::ui {

/// What typed text stands for: a number, a boolean, null, YAML that starts with a bracket or a quote, or else itself.
[[nodiscard]] yaml::Node parseTyped(const QString &text);
/// What to type for the value.
[[nodiscard]] QString typedText(const yaml::Node &value);

} // namespace flowbench::ui
