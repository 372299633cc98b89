#pragma once

#include "core/base/result.h"

#include <QJsonArray>
#include <QJsonObject>

#include <functional>

namespace flowbench {

/// Parses any JSON value, a bare scalar too.
[[nodiscard]] Result<QJsonValue> parseJson(const QByteArray &text);
[[nodiscard]] QByteArray compactJson(const QJsonValue &value);

/// Text as it is; anything else as compact JSON; nothing for an undefined value.
[[nodiscard]] QString plainText(const QJsonValue &value);

[[nodiscard]] QStringList toTextList(const QJsonValue &array);
[[nodiscard]] TextMap toTextMap(const QJsonValue &object);
[[nodiscard]] QJsonObject toJsonObject(const TextMap &map);

/// The keys and list positions that lead to a value.
using JsonPath = QStringList;
using TextMapper = std::function<QJsonValue(const QString &text, const JsonPath &path)>;

/// Replaces every text below `value`. Keys stay.
[[nodiscard]] QJsonValue mapTexts(const QJsonValue &value, const TextMapper &mapper);

/// Changes the object under `key`, which starts empty when there is none.
void editObject(QJsonObject &parent, const QString &key, const std::function<void(QJsonObject &)> &edit);

} // namespace flowbench
