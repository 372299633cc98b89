#pragma once

#include <QString>

#include <optional>

namespace flowbench {

/// Why Quartz would refuse the expression; nothing when it is sound. Only askQuartz() says what it means: this is for
/// checks, which must be instant and need no Java.
[[nodiscard]] std::optional<QString> cronFault(const QString &expression);
/// Why `id` is no Java time zone.
[[nodiscard]] std::optional<QString> timeZoneFault(const QString &id);

} // namespace flowbench
