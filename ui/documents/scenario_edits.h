#pragma once

#include "core/scenario/scenario.h"

namespace flowbench::ui {

/// The number of things that the scenario changes in its job.
[[nodiscard]] int changeCount(const Scenario &scenario);
[[nodiscard]] bool changesTask(const Scenario &scenario, const QString &key);

/// Keeps what changes nothing in the job: name, job, target and expectations.
void resetChanges(Scenario &scenario);
void setTaskEnabled(Scenario &scenario, const QString &key, bool enabled);
/// Without an outcome the condition decides for itself.
void forceOutcome(Scenario &scenario, const QString &key, std::optional<bool> outcome);

/// The named parameters that the scenario gives a task.
[[nodiscard]] TextMap namedTaskParams(const Scenario &scenario, const QString &key);
/// Without a value the bundle's applies.
void setTaskParam(Scenario &scenario, const QString &key, const QString &name, const std::optional<QString> &value);

} // namespace flowbench::ui
