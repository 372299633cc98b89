#pragma once

#include "core/common/base/yaml.h"

namespace flowbench {

/// Returns `value` as one line of flow-style YAML.
[[nodiscard]] QString inlineYaml(const yaml::Node &value);
/// Returns the lines of a map entry. The first starts with `prefix`, which is spaces and may include a list's dash.
[[nodiscard]] QStringList entryLines(const QString &prefix, const QString &key, const yaml::Node &value);
[[nodiscard]] QStringList itemLines(qsizetype indent, const yaml::Node &item);
[[nodiscard]] QStringList mapLines(const yaml::Node &map);

/// Returns the YAML text of the map `wanted`. Values unchanged from `earlier` keep their lines, and all comments stay.
[[nodiscard]] QByteArray rewriteYaml(const QByteArray &earlier, const yaml::Node &wanted);

} // namespace flowbench
