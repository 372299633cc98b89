#pragma once

#include "core/run/deploy/deployment.h"

// Compares the settings of a job or pipeline as a bundle writes them with those that a workspace gives back.
namespace flowbench {

/// The field that tells apart the items of the list of that name, such as `task_key`; empty when their place does.
[[nodiscard]] QString keyFieldOf(const QString &list, const QJsonArray &items);

/// The item of `others` that stands for the one of `items` at `index`; undefined when there is none.
[[nodiscard]] QJsonValue counterpart(const QString &list, const QJsonArray &items, qsizetype index,
                                     const QJsonArray &others);

/// Replaces the `${resources...}` that the bundle or `ids` can answer. A text with any other stays as it is.
[[nodiscard]] QJsonObject withReferencesResolved(const QJsonObject &settings, const Bundle &bundle,
                                                 const ResourceIds &ids);

/// `deployed` with what differs between `before` and `after` taken from `after`.
[[nodiscard]] QJsonObject withChanges(const QJsonObject &deployed, const QJsonObject &before, const QJsonObject &after);

/// Where `deployed` lacks or contradicts what is `written`, or has further tasks, parameters and the like. Other
/// additions are taken for the workspace's defaults. Local libraries are not compared.
[[nodiscard]] QList<JsonPath> differences(const QJsonObject &written, const QJsonObject &deployed);

/// The patterns of the local wheels and JARs, from the sync root.
[[nodiscard]] QStringList localLibraries(const QJsonObject &settings);

} // namespace flowbench
