#pragma once

#include <QStringList>

namespace flowbench {

/// The candidate that `name` is most likely a misspelling of; empty when none is close.
[[nodiscard]] QString nearestName(const QString &name, const QStringList &candidates);

/// A sentence to append to an error, with a space in front: the nearest name, else the choices, else nothing.
[[nodiscard]] QString suggestion(const QString &name, const QStringList &candidates);

} // namespace flowbench
