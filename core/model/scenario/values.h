#pragma once

#include "core/common/base/json.h"
#include "core/common/base/yaml.h"

#include <optional>

namespace flowbench {

// How a scenario's YAML values are read. Scalars stay as typed: 007, 1.10 and `no` are not 7, 1.1 and false.

/// A plain scalar is a number or a boolean only when JSON spells it so.
[[nodiscard]] QString jsonText(const yaml::Node &node);
/// Here 1.10 is text as well, since as a number it would no longer match the text 1.10.
[[nodiscard]] QJsonValue jsonValue(const yaml::Node &node);
[[nodiscard]] yaml::Node nodeFor(const QJsonValue &value);
/// A number, boolean or null when it is spelt like one, else text.
[[nodiscard]] yaml::Node typedNode(const QString &text);
[[nodiscard]] yaml::Node listNode(const QStringList &texts);
/// One value counts as a list of one.
[[nodiscard]] QList<yaml::Node> itemsOf(const yaml::Node &node);
[[nodiscard]] QStringList textsOf(const yaml::Node &node);
[[nodiscard]] TextMap textMapOf(const yaml::Node &node);
[[nodiscard]] std::optional<bool> booleanOf(const yaml::Node &node);
/// Of `90`, `90s`, `5m` or `2h`.
[[nodiscard]] std::optional<double> secondsOf(const yaml::Node &node);
/// Of a date, or a time such as `2026-03-02T06:00:00Z`, which is in UTC unless it has an offset.
[[nodiscard]] std::optional<qint64> epochMsOf(const yaml::Node &node);

/// A map's value or a list's item; missing when there is none.
[[nodiscard]] yaml::Node childOf(const yaml::Node &node, const QString &step);
/// Whether they mean the same, whatever their places, quotes and order of keys.
[[nodiscard]] bool sameValue(const yaml::Node &a, const yaml::Node &b);

/// Where a key of `given.files` leads: below /Volumes or /dbfs, or for a cloud URI /cloud/SCHEME/BUCKET. Empty when it
/// names no such place.
[[nodiscard]] QString givenFilePath(const QString &written);

} // namespace flowbench
