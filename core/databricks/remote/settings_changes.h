#pragma once

#include "core/run/deploy/deployment.h"

// Compares the settings of a job or pipeline as a bundle defines them with those that a workspace returns.
namespace flowbench {

/// Returns the field that identifies the items of the named list, such as `task_key`; empty if only their index does.
[[nodiscard]] QString keyFieldOf(const QString &list, const QJsonArray &items);

/// Returns the item of `others` that corresponds to `items[index]`, or Undefined if there is none.
[[nodiscard]] QJsonValue counterpart(const QString &list, const QJsonArray &items, qsizetype index,
                                     const QJsonArray &others);

/// Resolves `${resources...}` from the bundle or `ids`. A string with an unresolvable reference is left unchanged.
[[nodiscard]] QJsonObject withReferencesResolved(const QJsonObject &settings, const Bundle &bundle,
                                                 const ResourceIds &ids);

/// Applies the differences between `before` and `after` to `deployed`, and returns the result.
[[nodiscard]] QJsonObject withChanges(const QJsonObject &deployed, const QJsonObject &before, const QJsonObject &after);

/// Returns the paths where `deployed` lacks or contradicts `written`, or has extra list items such as tasks. Other
/// additions are assumed to be the workspace's defaults. Local libraries are not compared.
[[nodiscard]] QList<JsonPath> differences(const QJsonObject &written, const QJsonObject &deployed);

/// Returns the glob patterns of the local wheels and JARs, relative to the sync root.
[[nodiscard]] QStringList localLibraries(const QJsonObject &settings);

} // namespace flowbench
