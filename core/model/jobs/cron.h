#pragma once

#include <QString>

#include <optional>

namespace flowbench {

/// Returns why Quartz would refuse the expression, or nullopt if it is valid. This is for checks, which must be instant
/// and need no Java. Only nextCronTimes() computes the times.
[[nodiscard]] std::optional<QString> cronFault(const QString &expression);
/// Returns why `id` is not a Java time zone, or nullopt if it is one.
[[nodiscard]] std::optional<QString> timeZoneFault(const QString &id);

} // namespace flowbench
