#include "core/workspace/scheduler/pipelines/event_log.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QUuid>

namespace flowbench {

namespace {

struct Condition {
    QString field;
    QString comparison;
    QStringList values;

    [[nodiscard]] bool holds(const TextMap &fields) const
    {
        const QString value = fields.value(field);
        if (comparison == u"in")
            return values.contains(value);
        const int order = value.compare(values.first());
        if (comparison == u"!=")
            return order != 0;
        return comparison.contains(order < 0 ? u'<' : order > 0 ? u'>' : u'=');
    }
};

/// Formats a time so that text order equals time order.
QString timeText(const QDateTime &time)
{
    return time.toUTC().toString(Qt::ISODateWithMs);
}

Result<QList<Condition>> parseFilter(const QString &filter)
{
    static const QRegularExpression form(
        uR"(\G\s*(id|level|timestamp|update_id|event_type)\s*(?|([<>!]?=|[<>])\s*('[^']*')|(in)\s*\((\s*'[^']*'(?:\s*,\s*'[^']*')*)\s*\))\s*(?:AND\s(?=.*\S)|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression quoted(u"'([^']*)'"_s);
    const QString refusal = u"Invalid filter expression: "_s + filter;
    QList<Condition> conditions;
    for (qsizetype at = 0; at < filter.size();) {
        const QRegularExpressionMatch match = form.match(filter, at);
        if (!match.hasMatch())
            return badInput(refusal);
        Condition &condition =
            conditions.emplaceBack(Condition{match.captured(1).toLower(), match.captured(2).toLower()});
        for (const QRegularExpressionMatch &value : quoted.globalMatch(match.captured(3))) {
            const bool isTime = condition.field == u"timestamp";
            const QDateTime time = QDateTime::fromString(value.captured(1), Qt::ISODateWithMs);
            if (isTime && !time.isValid())
                return badInput(refusal);
            condition.values.append(isTime ? timeText(time) : value.captured(1));
        }
        at = match.capturedEnd();
    }
    return conditions;
}

} // namespace

void EventLog::append(QJsonObject event)
{
    // Clients poll for events newer than the last one they saw, so timestamps must never decrease.
    m_lastMs = std::max(m_lastMs, QDateTime::currentMSecsSinceEpoch());
    event.insert(u"id", QUuid::createUuid().toString(QUuid::WithoutBraces));
    event.insert(u"timestamp", timeText(QDateTime::fromMSecsSinceEpoch(m_lastMs)));
    event.insert(u"maturity_level", u"STABLE"_s);
    event.insert(u"sequence", QJsonObject{{u"control_plane_seq_no"_s, m_lastNumber + 1}});
    restore(event);
}

QJsonArray EventLog::eventsOf(const QString &updateId) const
{
    QJsonArray events;
    for (const Entry &entry : m_entries) {
        if (entry.fields[u"update_id"_s] == updateId)
            events.append(entry.event);
    }
    return events;
}

void EventLog::restore(const QJsonObject &event)
{
    m_lastNumber = event[u"sequence"][u"control_plane_seq_no"].toInteger();
    TextMap fields{{u"update_id"_s, event.value(u"origin")[u"update_id"].toString()}};
    for (const QString &name : {u"id"_s, u"timestamp"_s, u"level"_s, u"event_type"_s})
        fields.insert(name, event.value(name).toString());
    m_entries.append({event, fields});
}

Result<EventLog::Page> EventLog::page(const QString &filter, bool oldestFirst, qsizetype size,
                                      std::optional<qsizetype> start) const
{
    const QList<Condition> conditions = TRY(parseFilter(filter));
    Page page;
    for (qsizetype index = start.value_or(oldestFirst ? 0 : m_entries.size() - 1);
         index >= 0 && index < m_entries.size() && !page.next; index += oldestFirst ? 1 : -1) {
        const Entry &entry = m_entries[index];
        if (!std::all_of(conditions.begin(), conditions.end(),
                         [&](const Condition &condition) { return condition.holds(entry.fields); }))
            continue;
        if (page.events.size() < size)
            page.events.append(entry.event);
        else
            page.next = index;
    }
    return page;
}

} // namespace flowbench
