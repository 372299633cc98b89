#include "core/model/scenario/expectation_edits.h"

#include "core/model/scenario/matcher.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"
#include "core/results/record/record_fields.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

using yaml::Node;

/// Drops the user's own keys that start with $, which would be read as operators.
QJsonValue expectable(const QJsonValue &value)
{
    return withoutKeys(value, [](const QString &key) { return key.startsWith(u'$'); });
}

class ExpectationFinder {
public:
    ExpectationFinder(const Scenario &scenario, qsizetype step, const QJsonObject &record)
        : m_scenario(scenario), m_step(step), m_record(record)
    {
    }

    void addObject(const JsonPath &path, RecordPart part)
    {
        const QJsonValue object = valueAt(m_record, path);
        for (const RecordField &field : recordFields()[part]) {
            // A stub's results are already written in the scenario, so they are not proposed.
            const bool isOfStub = object[u"stand_in"].isString() && field.proposed != RecordField::Proposed::EvenOfStub;
            if (!isOfStub && !object[field.name].isUndefined())
                addField(path + JsonPath{field.name}, field, object);
        }
    }

    QList<Expectation> expectations;

private:
    void addField(const JsonPath &path, const RecordField &field, const QJsonValue &owner)
    {
        using enum RecordField::Proposed;
        const QJsonValue value = owner[field.name];
        if (field.proposed == Whole || field.proposed == EvenOfStub
            || (field.proposed == UnlessEmpty && value != QString()))
            return expectations.append({m_step, path, expectable(value)});
        if (field.proposed == Inside && field.inner->form == RecordField::Inner::Form::One)
            return addObject(path, field.inner->part);
        if (field.proposed == Rows && value.isArray())
            return owner[u"columns"].toArray().isEmpty() ? void() : addRows(path, owner[u"query_text"].toString());
        for (const QString &step : stepsBelow(value)) {
            const JsonPath entry = path + JsonPath{step};
            if (field.proposed == Inside)
                addObject(entry, field.inner->part);
            else if (field.proposed == EachEntry)
                expectations.append({m_step, entry, expectable(value[step])});
            else if (field.proposed == Rows)
                addRows(entry, m_scenario.at(stepField(m_step) + entry).text());
        }
    }

    void addRows(const JsonPath &path, const QString &query)
    {
        static const QRegularExpression sorts(uR"((?i)\border\s+by\b([^()]|\([^()]*\))*\z)"_s);
        const QJsonArray rows = expectable(valueAt(m_record, path)).toArray();
        // Which rows of a truncated result were kept may differ from run to run, so expect only the count.
        if (const QJsonValue result = valueAt(m_record, path.first(path.size() - 1)); result[u"truncated"] == true)
            expectations.append(
                {m_step, path,
                 QJsonObject{{u"$count"_s,
                              result[u"row_count"].isDouble() ? result[u"row_count"] : u">%1"_s.arg(rows.size())}}});
        else
            expectations.append(
                {m_step, path,
                 rows.size() < 2 || query.contains(sorts) ? QJsonValue(rows) : QJsonObject{{u"$unordered"_s, rows}}});
    }

    const Scenario &m_scenario;
    qsizetype m_step;
    QJsonValue m_record;
};

/// Returns the key of `known` that equals `key` once `${scratch}` is expanded, or else `key` written with `${scratch}`.
QString keyFor(const Node &known, const QString &key, const QString &scratch)
{
    const QStringList keys = known.keys();
    const auto found = std::ranges::find_if(keys, [&](const QString &own) { return withScratch(own, scratch) == key; });
    return found == keys.end() ? withoutScratch(key, scratch) : *found;
}

Node withExpectation(Node known, const QJsonValue &actual, const JsonPath &path, const QJsonValue &value,
                     const QString &scratch)
{
    if (path.isEmpty()) {
        const Node wanted = withoutScratch(nodeFor(value), scratch);
        if (!wanted.contains(u"$includes") || !known.isMap())
            return wanted;
        QList<Node> rows = known[u"$includes"].items();
        rows.removeIf([&](const Node &row) { return sameValue(row, wanted[u"$includes"].items().first()); });
        known.set(u"$includes"_s, Node::list(rows + wanted[u"$includes"].items()));
        return known;
    }
    const QJsonValue inner = valueAt(actual, path.first(1));
    if (!actual.isArray()) {
        const QString key = keyFor(known, path.first(), scratch);
        known.set(key, withExpectation(known[key], inner, path.mid(1), value, scratch));
        return known;
    }
    // Existing operators are kept, and the list goes under `$value` beside them.
    const bool hasOperators = !known.keys().isEmpty();
    QList<Node> items = (hasOperators ? known[u"$value"] : known).items();
    items = items.mid(0, actual.toArray().size());
    while (items.size() < actual.toArray().size())
        items.append(Node::map());
    Node &item = items[path.first().toInt()];
    item = withExpectation(item, inner, path.mid(1), value, scratch);
    if (!hasOperators)
        return Node::list(items);
    known.set(u"$value"_s, Node::list(items));
    return known;
}

void addSettings(Scenario &scenario, const JsonPath &path, const QJsonValue &value)
{
    if (value.isObject()) {
        for (const QString &key : value.toObject().keys())
            addSettings(scenario, path + JsonPath{key}, value[key]);
    } else if (value.isArray()) {
        QStringList texts = textsOf(scenario.at(path)) + toTextList(value);
        texts.removeDuplicates();
        scenario.set(path, listNode(texts));
    } else {
        scenario.set(path, nodeFor(value));
    }
}

} // namespace

QString Expectation::label() const
{
    return (stepField(step) + path).join(u'.');
}

QString queryNameFor(const Scenario &scenario, qsizetype step, const QString &table, const QString &query)
{
    for (const auto &[name, text] : scenario.expanded().at(stepField(step) + JsonPath{u"queries"_s}).entries()) {
        if (text.text().simplified().compare(query.simplified(), Qt::CaseInsensitive) == 0)
            return name.text();
    }
    static const QRegularExpression odd(uR"(\W+)"_s);
    const QString stem = table.section(u'.', -1).replace(odd, u"_"_s);
    QString name = stem;
    for (int number = 2; scenario.at(stepField(step) + JsonPath{u"queries"_s}).contains(name); ++number)
        name = stem + u'_' + QString::number(number);
    return name;
}

QList<Expectation> expectationsAt(const Scenario &scenario, qsizetype step, const QJsonObject &record,
                                  const JsonPath &path)
{
    ExpectationFinder finder(scenario, step, record);
    finder.addObject({}, RecordPart::Run);
    QList<Expectation> expectations = finder.expectations;
    expectations.removeIf([&](const Expectation &expectation) { return expectation.path.mid(0, path.size()) != path; });
    if (const QJsonValue value = valueAt(record, path); expectations.isEmpty() && !value.isUndefined())
        expectations.append({step, path, expectable(value)});
    expectations.removeIf([](const Expectation &expectation) {
        return expectation.path.last().startsWith(u'$') || !templateFaults(expectation.value).isEmpty();
    });
    return expectations;
}

void addExpectation(Scenario &scenario, const Expectation &expectation, const QJsonObject &record)
{
    const QString scratch = record.value(u"scratch").toString(scratchSchema.toString());
    if (!expectation.settings.isEmpty())
        return addSettings(scenario, {}, expectation.settings);
    if (!expectation.query.isEmpty())
        scenario.set(stepField(expectation.step) + expectation.path,
                     Node::scalar(withoutScratch(expectation.query, scratch)));
    const JsonPath field = stepField(expectation.step) + JsonPath{u"expect"_s};
    scenario.set(field, withExpectation(scenario.at(field), record, expectation.path, expectation.value, scratch));
}

} // namespace flowbench
