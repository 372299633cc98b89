#pragma once

#include "core/model/scenario/scenario.h"

namespace flowbench::ui {

/// The number of things that the scenario changes in its job.
[[nodiscard]] int changeCount(const Scenario &scenario);
[[nodiscard]] bool changesTask(const Scenario &scenario, const QString &key);

/// Keeps what changes nothing in the job: its name, target, data, further runs and expectations.
void resetChanges(Scenario &scenario);
/// Maps and lists that this empties go too, unless they mean something when empty, as a stub does.
void removeValue(Scenario &scenario, const JsonPath &path);
/// An empty list is removed.
void setList(Scenario &scenario, const JsonPath &path, const QList<yaml::Node> &items);

[[nodiscard]] bool disablesTask(const Scenario &scenario, const QString &key);
void setTaskEnabled(Scenario &scenario, const QString &key, bool enabled);
[[nodiscard]] std::optional<bool> forcedOutcome(const Scenario &scenario, const QString &key);
/// Without an outcome the condition decides for itself.
void forceOutcome(Scenario &scenario, const QString &key, std::optional<bool> outcome);
[[nodiscard]] bool stubsTask(const Scenario &scenario, const QString &key);
void setStubbed(Scenario &scenario, const QString &key, bool stubbed);
/// `keys` are a task's and perhaps its loop body's; without any, the whole job runs.
void setTaskUnderTest(Scenario &scenario, const QStringList &keys);
/// A further run of the tasks that the last one selects.
void addStep(Scenario &scenario);
/// A table for a file that Spark reads; else the file or folder goes into a volume. `given` is the key's place.
void addGivenFile(Scenario &scenario, const JsonPath &given, const QString &file);

} // namespace flowbench::ui
