#pragma once

#include <QJsonObject>
#include <QStringList>

namespace flowbench {

/// Returns a unified-style diff of two maps as YAML lines. Without `withContext`, unchanged entries are left out.
[[nodiscard]] QStringList changedLines(const QJsonObject &before, const QJsonObject &after, bool withContext = true,
                                       const QString &indent = {});

} // namespace flowbench
