#include "redactor.h"

#include "core/common/base/json.h"

#include <QRegularExpression>

#include <algorithm>

namespace flowbench {

Redactor::Redactor(const Sandbox &sandbox) : m_scopes(sandbox.secrets), m_scrub(sandbox.scrub) {}

QString Redactor::secret(const QString &scope, const QString &key)
{
    QString value = m_scopes->value(scope).value(key);
    m_scrub->addRevealed(value);
    return value;
}

void Redactor::append(QString &shown, const QString &text) const
{
    const QString tail = shown.right(m_scrub->longest());
    shown.chop(tail.size());
    shown += m_scrub->hidden(tail + text, tail.size());
}

QJsonValue Redactor::redactedTexts(const QJsonValue &value) const
{
    return mapTexts(value, [this](const QString &text, const JsonPath &) { return QJsonValue(redacted(text)); });
}

QString Redactor::redactedJson(const QString &json) const
{
    static const QRegularExpression string(uR"re("(?:[^"\\]++|\\.)*+")re"_s);
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : string.globalMatch(json)) {
        const QString text = parseJson(match.captured().toUtf8()).value_or(QJsonValue()).toString();
        if (const QString hidden = redacted(text); hidden != text) {
            result += json.sliced(copied, match.capturedStart() - copied) + QString::fromUtf8(compactJson(hidden));
            copied = match.capturedEnd();
        }
    }
    return result + json.sliced(copied);
}

RowSet Redactor::redacted(RowSet table) const
{
    for (RowSet::Row &row : table.rows) {
        for (std::optional<QString> &cell : row) {
            if (cell)
                cell = redacted(*cell);
        }
    }
    return table;
}

TaskError Redactor::redacted(TaskError error) const
{
    error.message = redacted(error.message);
    error.trace = redacted(error.trace);
    error.details = redacted(error.details);
    error.missing.name = redacted(error.missing.name);
    return error;
}

} // namespace flowbench
