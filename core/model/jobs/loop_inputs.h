#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

inline constexpr qsizetype maxLiteralLoopInputs = 5000;

/// Returns the items of a for-each task's `inputs`, each as the JSON text that was written.
[[nodiscard]] Result<QStringList> loopItems(const QString &inputs);

/// Returns the value of `{{input}}` for an item or, with a key, of `{{input.key}}`. As on Databricks, numbers inside an
/// object become doubles: 7 arrives as 7.0.
[[nodiscard]] std::optional<QString> loopItemText(const QString &item, const QString &key = {});

/// Returns the content of a JSON string, and any other JSON unchanged.
[[nodiscard]] QString unquotedJson(const QString &json);

} // namespace flowbench
