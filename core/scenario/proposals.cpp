#include "core/scenario/proposals.h"

#include "core/jobs/record_json.h"
#include "core/scenario/matcher.h"
#include "core/scenario/scratch.h"
#include "core/scenario/values.h"

#include <QDateTime>

namespace flowbench {

namespace {

QJsonValue countOf(const QJsonArray &one, const QJsonValue &other)
{
    return other.isArray() && one.size() == other.toArray().size() ? QJsonObject{{u"$count"_s, one.size()}}
                                                                   : QJsonValue(QJsonValue::Undefined);
}

/// With only the columns that have the same values in both.
QJsonValue steadyRows(const QJsonArray &rows, const QJsonValue &other)
{
    const auto cellsOf = [](const QJsonValue &table, const QString &column) {
        QByteArrayList cells = readList(table, [&](const QJsonValue &row) { return compactJson(row[column]); });
        std::sort(cells.begin(), cells.end());
        return cells;
    };
    QList<QJsonObject> kept(rows.size());
    for (const QString &column : rows.first().toObject().keys()) {
        for (qsizetype index = cellsOf(rows, column) == cellsOf(other, column) ? 0 : rows.size(); index < rows.size();
             ++index)
            kept[index].insert(column, rows[index][column]);
    }
    const QJsonObject steady{{u"$unordered"_s, arrayOf(kept, std::identity())}};
    return !kept.value(0).isEmpty() && Matcher().matches(steady, other) ? steady : countOf(rows, other);
}

/// What of a template also matches `other`; undefined for nothing.
QJsonValue steadyPart(const QJsonValue &wanted, const QJsonValue &other)
{
    if (Matcher().matches(wanted, other))
        return wanted;
    if (const QJsonValue list = wanted.isArray() ? wanted : wanted[u"$unordered"]; list.isArray())
        return list[0].isObject() ? steadyRows(list.toArray(), other) : countOf(list.toArray(), other);
    QJsonObject kept;
    for (const QString &key : wanted.toObject().keys()) {
        if (other.isObject() && !isOperator(key))
            kept.insert(key, steadyPart(wanted[key], other[key]));
    }
    return kept.isEmpty() ? QJsonValue(QJsonValue::Undefined) : kept;
}

bool holdsTheDay(const QJsonValue &value, const RunRecord &run, const QString &written)
{
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(run.startedMs);
    const QString text = plainText(value);
    const QStringList days{start.date().toString(Qt::ISODate), start.toUTC().date().toString(Qt::ISODate),
                           start.toUTC().toString(u"yyyyMMdd")};
    return std::ranges::any_of(days, [&](const QString &day) { return text.contains(day) && !written.contains(day); });
}

/// A list's template has as many items as the list.
bool listsAgree(const JsonPath &path, const QJsonValue &one, const QJsonValue &other)
{
    for (qsizetype depth = 1; depth < path.size(); ++depth) {
        if (valueAt(one, path.first(depth)).toArray().size() != valueAt(other, path.first(depth)).toArray().size())
            return false;
    }
    return true;
}

/// Each run on Databricks has a scratch schema of its own, which is no difference between them.
QJsonObject inScratch(const QJsonObject &record, const QString &from, const QString &to)
{
    return from == to ? record : withScratch(withoutScratch(nodeFor(record), from), to).toJson().toObject();
}

} // namespace

QString Proposal::remark() const
{
    switch (doubt) {
    case Doubt::PartVaries:
        return Tr::tr("without the part that varies");
    case Doubt::Varies:
        return Tr::tr("varies from run to run");
    case Doubt::Today:
        return Tr::tr("holds today's date");
    case Doubt::None:
        break;
    }
    return {};
}

QList<Proposal> proposalsFor(const Scenario &scenario, const RunRecord &first, const RunRecord &second)
{
    QList<Proposal> proposals;
    const QString written = jsonText(scenario.own) + jsonText(scenario.defaults);
    for (qsizetype step = 0; step < first.stepCount(); ++step) {
        const QJsonObject one = recordJson(first.step(step));
        const QJsonObject other = step < second.stepCount()
                                      ? inScratch(recordJson(second.step(step)), scratchOf(second), scratchOf(first))
                                      : QJsonObject();
        for (const Pin &pin : pinsAt(scenario, step, one, {})) {
            const QJsonValue steady = steadyPart(pin.value, valueAt(other, pin.path));
            if (steady.isUndefined() || !listsAgree(pin.path, one, other))
                proposals.append({pin, Proposal::Doubt::Varies});
            else if (holdsTheDay(steady, first, written))
                proposals.append({{step, pin.path, steady}, Proposal::Doubt::Today});
            else
                proposals.append({{step, pin.path, steady},
                                  steady == pin.value ? Proposal::Doubt::None : Proposal::Doubt::PartVaries});
        }
    }
    return proposals;
}

void applyPins(Scenario &scenario, const QList<Pin> &pins, const RunRecord &record)
{
    QList<QJsonObject> steps;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        steps.append(recordJson(record.step(step)));
        steps.last().insert(u"scratch", scratchOf(record));
    }
    // So that the file has the queries above what it expects of them.
    if (const auto asking = std::ranges::find_if(pins, [](const Pin &pin) { return !pin.query.isEmpty(); });
        asking != pins.end())
        scenario.set(stepField(asking->step) + asking->path, yaml::Node::scalar(asking->query));
    for (const Pin &pin : pins)
        applyPin(scenario, pin, steps[pin.step]);
}

} // namespace flowbench
