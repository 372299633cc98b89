#pragma once

#include "core/common/base/yaml.h"

namespace flowbench {

/// One line, in flow style.
[[nodiscard]] QString inlineYaml(const yaml::Node &value);
/// The lines of a map's entry. The first starts with `prefix`, which is spaces or holds a list's dash.
[[nodiscard]] QStringList entryLines(const QString &prefix, const QString &key, const yaml::Node &value);
[[nodiscard]] QStringList itemLines(qsizetype indent, const yaml::Node &item);
[[nodiscard]] QStringList mapLines(const yaml::Node &map);

/// A file that holds `wanted`, a map. What is as in `earlier` keeps its lines, and every comment stays.
[[nodiscard]] QByteArray rewriteYaml(const QByteArray &earlier, const yaml::Node &wanted);

} // namespace flowbench
