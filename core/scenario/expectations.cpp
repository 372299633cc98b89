#include "core/scenario/expectations.h"

#include "core/jobs/record_json.h"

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

void compare(const QJsonValue &expected, const QJsonValue &actual, const QString &path, QList<Mismatch> &found)
{
    if (expected.isObject() && actual.isObject()) {
        for (const QString &key : expected.toObject().keys())
            compare(expected[key], actual[key], path.isEmpty() ? key : path + u'.' + key, found);
    } else if (expected.isArray() && actual.isArray() && expected.toArray().size() == actual.toArray().size()) {
        for (qsizetype index = 0; index < expected.toArray().size(); ++index)
            compare(expected[index], actual[index], path + u'[' + QString::number(index) + u']', found);
    } else if (expected.isObject() || expected.isArray() || !scalarsMatch(expected, actual)) {
        found.append({path, expected, actual});
    }
}

} // namespace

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
