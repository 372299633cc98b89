#include "core/model/scenario/expectations.h"

#include "core/results/record/record_json.h"

#include <QJsonArray>

#include <algorithm>

namespace flowbench {

std::optional<RowSet> differingRows(const Mismatch &mismatch)
{
    const bool allowsOthers = mismatch.expected[u"$includes"].isArray();
    const QJsonValue expected = mismatch.expected.isObject()
                                    ? mismatch.expected[allowsOthers ? u"$includes"_s : u"$unordered"_s]
                                    : mismatch.expected;
    if (!expected.isArray() || !mismatch.actual.isArray() || !(expected[0].isObject() || mismatch.actual[0].isObject()))
        return std::nullopt;
    const QList<qsizetype> templateOf = Matcher().pairUp(expected.toArray(), mismatch.actual.toArray());
    QList<std::pair<QString, QJsonArray>> sides{{Tr::tr("missing"), {}},
                                                {allowsOthers ? Tr::tr("other") : Tr::tr("unexpected"), {}}};
    for (qsizetype index = 0; index < expected.toArray().size(); ++index) {
        if (!templateOf.contains(index))
            sides.first().second.append(expected[index]);
    }
    for (qsizetype item = 0; item < templateOf.size(); ++item) {
        if (templateOf[item] < 0)
            sides.last().second.append(mismatch.actual[item]);
    }
    QStringList columns;
    for (const auto &[side, rows] : sides) {
        for (const QJsonValue row : rows)
            columns += row.toObject().keys();
        columns.removeDuplicates();
    }
    RowSet table{QStringList{Tr::tr("row")} + columns};
    for (const auto &[side, rows] : sides) {
        for (const QJsonValue row : rows) {
            table.rows.append({side});
            for (const QString &column : std::as_const(columns))
                table.rows.last().append(row[column].isNull() ? std::nullopt : std::optional(plainText(row[column])));
        }
    }
    return table;
}

QList<Mismatch> mismatches(const QJsonObject &expect, const RunRecord &record, QStringList *notes)
{
    QJsonObject wanted = expect;
    if (!wanted.contains(u"result"))
        wanted.insert(u"result", stateName(State::Success));
    Matcher matcher;
    matcher.compare(wanted, recordJson(record), {});
    if (isForLaterVersion(wanted))
        matcher.compare(wanted.value(u"result"), stateName(record.result), u"result"_s);
    if (notes)
        *notes += matcher.notes();
    return matcher.mismatches();
}

} // namespace flowbench
