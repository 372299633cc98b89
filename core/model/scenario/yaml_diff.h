#pragma once

#include <QJsonObject>
#include <QStringList>

namespace flowbench {

/// Two maps as YAML, in the manner of a unified diff. Without `withContext`, entries that are the same are left out.
[[nodiscard]] QStringList changedLines(const QJsonObject &before, const QJsonObject &after, bool withContext = true,
                                       const QString &indent = {});

} // namespace flowbench
