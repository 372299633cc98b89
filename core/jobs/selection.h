#pragma once

#include "core/jobs/job.h"

namespace flowbench {

// The entries of `run-now`'s `only`: `key`, `+key`, `key+` and `+key+`.

[[nodiscard]] QString selectedKey(QString entry);
[[nodiscard]] QSet<QString> selectedKeys(const QStringList &only);
/// The tasks that are not part of the run. None when `only` is empty.
[[nodiscard]] QSet<QString> unselectedTasks(const Job &job, const QStringList &only);

} // namespace flowbench
