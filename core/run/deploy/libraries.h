#pragma once

#include "core/common/base/json.h"

namespace flowbench {

/// Gives the workspace paths that take the place of a local library, whose `pattern` starts at the sync root.
using LibraryMapper = std::function<QStringList(const QString &pattern, const JsonPath &path)>;

/// Replaces each local wheel, JAR and environment dependency in the settings of a job or pipeline.
[[nodiscard]] QJsonObject mapLocalLibraries(QJsonObject settings, const LibraryMapper &mapper);

/// Of several versions of a wheel, only the highest stays.
[[nodiscard]] QStringList withoutOlderWheels(const QStringList &files);

} // namespace flowbench
