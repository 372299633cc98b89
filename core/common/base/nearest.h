#pragma once

#include <QStringList>

namespace flowbench {

/// Returns the candidate that `name` is most likely a misspelling of, or an empty string if none is close.
[[nodiscard]] QString nearestName(const QString &name, const QStringList &candidates);

/// Returns a hint to append to an error, with a leading space: the nearest name, else the choices. It may be empty.
[[nodiscard]] QString suggestion(const QString &name, const QStringList &candidates);

} // namespace flowbench
