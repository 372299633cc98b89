#include "redactor.h"

#include "core/base/json.h"

#include <QRegularExpression>

#include <algorithm>

namespace flowbench {

Redactor::Redactor(const Sandbox &sandbox) : m_scopes(sandbox.secrets), m_secrets(sandbox.redactedTexts)
{
    add(sandbox.token);
}

QString Redactor::secret(const QString &scope, const QString &key)
{
    QString value = m_scopes->value(scope).value(key);
    add(value);
    return value;
}

void Redactor::add(const QString &secret)
{
    if (secret.trimmed().isEmpty() || m_secrets->contains(secret))
        return;
    m_secrets->append(secret);
    std::sort(m_secrets->begin(), m_secrets->end(),
              [](const QString &a, const QString &b) { return a.size() > b.size(); });
}

QString Redactor::redactedFrom(const QString &text, qsizetype newFrom) const
{
    if (std::none_of(m_secrets->begin(), m_secrets->end(),
                     [&](const QString &secret) { return text.contains(secret); }))
        return text;
    QString result;
    for (qsizetype at = 0; at < text.size();) {
        const auto secret = std::find_if(m_secrets->begin(), m_secrets->end(), [&](const QString &candidate) {
            return at + candidate.size() > newFrom && QStringView(text).sliced(at).startsWith(candidate);
        });
        if (secret == m_secrets->end()) {
            result += text[at++];
        } else {
            result += u"[REDACTED]";
            at += secret->size();
        }
    }
    return result;
}

void Redactor::append(QString &shown, const QString &text) const
{
    if (m_secrets->isEmpty()) {
        shown += text;
        return;
    }
    const QString tail = shown.right(m_secrets->first().size() - 1);
    shown.chop(tail.size());
    shown += redactedFrom(tail + text, tail.size());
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
