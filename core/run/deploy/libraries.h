#pragma once

#include "core/common/base/json.h"

namespace flowbench {

/// Returns the workspace paths that replace a local library. `pattern` is relative to the sync root.
using LibraryMapper = std::function<QStringList(const QString &pattern, const JsonPath &path)>;

/// Replaces each local wheel, JAR and environment dependency in the settings of a job or pipeline.
[[nodiscard]] QJsonObject mapLocalLibraries(QJsonObject settings, const LibraryMapper &mapper);

/// Of several versions of a wheel, only the highest stays.
[[nodiscard]] QStringList withoutOlderWheels(const QStringList &files);

} // namespace flowbench
