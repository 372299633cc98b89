#pragma once

#include "core/model/jobs/job.h"
#include "core/model/jobs/states.h"

namespace flowbench {

// These functions read the entries of `run-now`'s `only` field: `key`, `+key`, `key+` and `+key+`.

[[nodiscard]] QString selectedKey(QString entry);
[[nodiscard]] QSet<QString> selectedKeys(const QStringList &only);
/// Returns the tasks that are not part of the run. There are none when `only` is empty.
[[nodiscard]] QSet<QString> unselectedTasks(const Job &job, const QStringList &only);

/// Returns the tasks that a repair runs: those `named` or, if none are, those that failed, timed out, were cancelled or
/// were skipped as a result. A task that is new to the run, for which `stateOf` returns nullopt, runs too.
[[nodiscard]] QSet<QString> repairedTasks(const Job &job, const QStringList &named, bool withDependents,
                                          const std::function<std::optional<State>(const QString &key)> &stateOf);

} // namespace flowbench
