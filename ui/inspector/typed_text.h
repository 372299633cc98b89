#pragma once

#include "core/common/base/yaml.h"

namespace flowbench::ui {

/// Parses typed text as a number, a boolean, null, or YAML that starts with a bracket or a quote; else it is a string.
[[nodiscard]] yaml::Node parseTyped(const QString &text);
/// Returns the text that parseTyped() turns into `value`.
[[nodiscard]] QString typedText(const yaml::Node &value);

} // namespace flowbench::ui
