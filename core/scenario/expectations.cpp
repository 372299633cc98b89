#include "core/scenario/expectations.h"

#include "core/jobs/record_json.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace flowbench {
namespace {

bool scalarsMatch(const QJsonValue &expected, const QJsonValue &actual)
{
    if (expected.isNull() || actual.isNull() || actual.isUndefined())
        return expected.isNull() && (actual.isNull() || actual.isUndefined());
    if (actual.isArray() || actual.isObject())
        return false;
    // Text such as 1.10 or True stays as typed, yet still names the number or the boolean.
    if (actual.isDouble())
        return parseJson(plainText(expected).toUtf8()).value_or(QJsonValue()) == actual;
    return plainText(expected).compare(plainText(actual), actual.isBool() ? Qt::CaseInsensitive : Qt::CaseSensitive)
           == 0;
}

void compare(const QJsonValue &expected, const QJsonValue &actual, const QString &path, QList<Mismatch> &found);

bool matches(const QJsonValue &expected, const QJsonValue &actual)
{
    QList<Mismatch> found;
    compare(expected, actual, {}, found);
    return found.isEmpty();
}

/// Gives each template an item of its own, as many as can be. Templates name only some keys, so that one may have to
/// leave its first match to another.
class Pairing {
public:
    Pairing(const QJsonArray &expected, const QJsonArray &actual)
        : m_expected(expected), m_actual(actual), m_templateOf(actual.size(), -1)
    {
        for (qsizetype index = 0; index < expected.size(); ++index) {
            QList<bool> tried(actual.size(), false);
            if (!place(index, tried))
                m_missing.append(expected[index]);
        }
    }

    [[nodiscard]] QJsonArray missing() const { return m_missing; }
    [[nodiscard]] QJsonArray unexpected() const
    {
        QJsonArray items;
        for (qsizetype item = 0; item < m_actual.size(); ++item) {
            if (m_templateOf[item] < 0)
                items.append(m_actual[item]);
        }
        return items;
    }

private:
    bool place(qsizetype index, QList<bool> &tried)
    {
        for (const bool wantsFree : {true, false}) {
            for (qsizetype item = 0; item < m_actual.size(); ++item) {
                if (tried[item] || (m_templateOf[item] < 0) != wantsFree || !matches(m_expected[index], m_actual[item]))
                    continue;
                tried[item] = true;
                if (wantsFree || place(m_templateOf[item], tried)) {
                    m_templateOf[item] = index;
                    return true;
                }
            }
        }
        return false;
    }

    const QJsonArray m_expected;
    const QJsonArray m_actual;
    QList<qsizetype> m_templateOf;
    QJsonArray m_missing;
};

std::optional<double> numberIn(const QJsonValue &value)
{
    bool isNumber = false;
    const double number = plainText(value).toDouble(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

QRegularExpressionMatch countRule(const QJsonValue &operand)
{
    static const QRegularExpression rule(uR"(\A\s*(>=|<=|!=|==|=|>|<)?\s*(\d+)\s*\z)"_s);
    return rule.match(plainText(operand));
}

bool countHolds(const QJsonValue &operand, qsizetype count)
{
    const QRegularExpressionMatch rule = countRule(operand);
    const QString sign = rule.hasCaptured(1) ? rule.captured(1) : u"="_s;
    const qlonglong wanted = rule.captured(2).toLongLong();
    if (sign == u"!=")
        return count != wanted;
    return count == wanted ? sign.contains(u'=') : sign.contains(count > wanted ? u'>' : u'<');
}

bool operatorHolds(const QString &name, const QJsonValue &operand, const QJsonValue &actual)
{
    if (actual.isNull() || actual.isUndefined())
        return false;
    const QJsonArray items = actual.toArray();
    const bool isScalar = !actual.isArray() && !actual.isObject();
    if (name == u"$contains") {
        if (isScalar)
            return plainText(actual).contains(plainText(operand));
        if (actual.isObject())
            return operand.isObject() ? matches(operand, actual) : actual.toObject().contains(plainText(operand));
        return std::any_of(items.begin(), items.end(), [&](const QJsonValue &item) { return matches(operand, item); });
    }
    if (name == u"$regex")
        return isScalar && plainText(actual).contains(QRegularExpression(plainText(operand)));
    if (name == u"$count")
        return !isScalar && countHolds(operand, items.size() + actual.toObject().size());
    if (name == u"$between") {
        const std::optional<double> number = numberIn(actual);
        return number && number >= numberIn(operand[0]) && number <= numberIn(operand[1]);
    }
    return actual.isArray() && items.size() == operand.toArray().size()
           && Pairing(operand.toArray(), items).missing().isEmpty();
}

void compare(const QJsonValue &expected, const QJsonValue &actual, const QString &path, QList<Mismatch> &found)
{
    const QStringList keys = expected.toObject().keys();
    if (expected.isObject()
        && (actual.isObject() || (!keys.isEmpty() && std::all_of(keys.begin(), keys.end(), isOperator)))) {
        for (const QString &key : keys) {
            if (!isOperator(key))
                compare(expected[key], actual[key], path.isEmpty() ? key : path + u'.' + key, found);
            else if (!operatorHolds(key, expected[key], actual))
                found.append({path, QJsonObject{{key, expected[key]}}, actual});
        }
    } else if (expected.isArray() && actual.isArray() && expected.toArray().size() == actual.toArray().size()) {
        for (qsizetype index = 0; index < expected.toArray().size(); ++index)
            compare(expected[index], actual[index], path + u'[' + QString::number(index) + u']', found);
    } else if (expected.isObject() || expected.isArray() || !scalarsMatch(expected, actual)) {
        found.append({path, expected, actual});
    }
}

} // namespace

bool isOperator(const QString &key)
{
    static const QStringList names = u"$contains $regex $count $between $unordered"_s.split(u' ');
    return names.contains(key);
}

std::optional<QString> operatorFault(const QString &key, const QJsonValue &operand)
{
    if (key.startsWith(u'$') && !isOperator(key))
        return Tr::tr("'%1' is no operator. There are $contains, $regex, $count, $between and $unordered.").arg(key);
    if (key == u"$contains" && (operand.isNull() || operand == QString()))
        return Tr::tr("$contains needs something to look for.");
    if (const QRegularExpression pattern(key == u"$regex" ? plainText(operand) : QString()); !pattern.isValid())
        return Tr::tr("'%1' is no regular expression: %2.").arg(pattern.pattern(), pattern.errorString());
    if (key == u"$regex" && (operand.isArray() || operand.isObject() || operand.isNull()))
        return Tr::tr("$regex takes text. Put the pattern in quotes.");
    if (key == u"$count" && !countRule(operand).hasMatch())
        return Tr::tr("$count takes a number, or a comparison such as \">=1\".");
    if (key == u"$between"
        && (operand.toArray().size() != 2 || !numberIn(operand[0]) || numberIn(operand[1]) < numberIn(operand[0])))
        return Tr::tr("$between takes two numbers, as in [low, high].");
    if (key == u"$unordered" && !operand.isArray())
        return Tr::tr("$unordered takes a list.");
    return std::nullopt;
}

std::optional<RowSet> differingRows(const Mismatch &mismatch)
{
    const QJsonValue expected = mismatch.expected.isObject() ? mismatch.expected[u"$unordered"] : mismatch.expected;
    if (!expected.isArray() || !mismatch.actual.isArray() || !(expected[0].isObject() || mismatch.actual[0].isObject()))
        return std::nullopt;
    const Pairing pairing(expected.toArray(), mismatch.actual.toArray());
    const QList<std::pair<QString, QJsonArray>> sides{{Tr::tr("missing"), pairing.missing()},
                                                      {Tr::tr("unexpected"), pairing.unexpected()}};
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

QList<Mismatch> mismatches(const QJsonObject &expect, const RunRecord &record)
{
    QJsonObject wanted = expect;
    if (!wanted.contains(u"result"))
        wanted.insert(u"result", stateName(State::Success));
    QList<Mismatch> found;
    compare(wanted, recordJson(record), {}, found);
    return found;
}

} // namespace flowbench
