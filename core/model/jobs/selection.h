#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/states.h"

namespace flowbench {

// The entries of `run-now`'s `only`: `key`, `+key`, `key+` and `+key+`.

[[nodiscard]] QString selectedKey(QString entry);
[[nodiscard]] QSet<QString> selectedKeys(const QStringList &only);
/// The tasks that are not part of the run. None when `only` is empty.
[[nodiscard]] QSet<QString> unselectedTasks(const Job &job, const QStringList &only);

/// The tasks that a repair runs: those `named` or, without any, those that failed, were cut off or were skipped
/// because of that. A task that the run did not have, and for which `stateOf` gives nothing, runs too.
[[nodiscard]] QSet<QString> repairedTasks(const Job &job, const QStringList &named, bool withDependents,
                                          const std::function<std::optional<State>(const QString &key)> &stateOf);

} // namespace flowbench
