#pragma once

#include "core/common/base/json.h"

namespace flowbench::test {

/// Parses JSON that is written with ' for ", which reads better inside C++ strings.
inline QJsonValue json(QString text)
{
    const Result<QJsonValue> value = parseJson(text.replace(u'\'', u'"').toUtf8());
    if (!value)
        qFatal("%s: %s", qPrintable(value.error().message), qPrintable(text));
    return *value;
}

inline QJsonObject object(const QString &text)
{
    return json(text).toObject();
}

} // namespace flowbench::test
