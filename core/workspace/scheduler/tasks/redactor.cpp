#include "redactor.h"

#include <algorithm>

namespace flowbench {

void Redactor::add(const QString &secret)
{
    if (secret.trimmed().isEmpty() || m_secrets.contains(secret))
        return;
    m_secrets.append(secret);
    std::sort(m_secrets.begin(), m_secrets.end(),
              [](const QString &a, const QString &b) { return a.size() > b.size(); });
}

QString Redactor::redactedFrom(const QString &text, qsizetype newFrom) const
{
    QString result;
    for (qsizetype at = 0; at < text.size();) {
        const auto secret = std::find_if(m_secrets.begin(), m_secrets.end(), [&](const QString &candidate) {
            return at + candidate.size() > newFrom && QStringView(text).sliced(at).startsWith(candidate);
        });
        if (secret == m_secrets.end()) {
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
    if (m_secrets.isEmpty()) {
        shown += text;
        return;
    }
    const QString tail = shown.right(m_secrets.first().size() - 1);
    shown.chop(tail.size());
    shown += redactedFrom(tail + text, tail.size());
}

QString Redactor::redacted(QString text) const
{
    return m_secrets.isEmpty() ? std::move(text) : redactedFrom(text, 0);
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
    return error;
}

} // namespace flowbench
