#pragma once

#include "core/common/base/result.h"

#include <optional>

namespace flowbench {

inline constexpr qsizetype maxLiteralLoopInputs = 5000;

/// The items of a for-each task's `inputs`, each as the JSON text that was written.
[[nodiscard]] Result<QStringList> loopItems(const QString &inputs);

/// What `{{input}}` gives for an item or, with a key, what `{{input.key}}` gives. As on the platform, numbers inside
/// an object become doubles: 7 arrives as 7.0.
[[nodiscard]] std::optional<QString> loopItemText(const QString &item, const QString &key = {});

/// A JSON string's text; any other JSON as it is written.
[[nodiscard]] QString unquotedJson(const QString &json);

} // namespace flowbench
