#include "core/model/scenario/expectation_edits.h"

#include "core/model/scenario/matcher.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

using yaml::Node;

/// Keys of the user's own that start with $ would be read as operators.
QJsonValue expectable(const QJsonValue &value)
{
    return withoutKeys(value, [](const QString &key) { return key.startsWith(u'$'); });
}

class PinFinder {
public:
    PinFinder(const Scenario &scenario, qsizetype step, const QJsonObject &record)
        : m_scenario(scenario), m_step(step), m_record(record)
    {
    }

    void addRun(const JsonPath &run)
    {
        add(run, {u"result"_s});
        for (const JsonPath &task : below(run + JsonPath{u"tasks"_s}))
            addTask(task);
        for (const JsonPath &table : below(run + JsonPath{u"tables"_s}))
            add(table, {u"count"_s, u"columns"_s});
        for (const JsonPath &query : below(run + JsonPath{u"queries"_s}))
            addRows(query, m_scenario.at(stepField(m_step) + query).text());
    }

    QList<Pin> pins;

private:
    [[nodiscard]] QList<JsonPath> below(const JsonPath &path) const
    {
        const QJsonValue value = valueAt(m_record, path);
        QList<JsonPath> paths;
        for (const QString &key : value.toObject().keys())
            paths.append(path + JsonPath{key});
        for (qsizetype index = 0; index < value.toArray().size(); ++index)
            paths.append(path + JsonPath{QString::number(index)});
        return paths;
    }

    void add(const JsonPath &owner, const QStringList &fields)
    {
        for (const QString &field : fields) {
            if (const QJsonValue value = valueAt(m_record, owner)[field]; !value.isUndefined())
                pins.append({m_step, owner + JsonPath{field}, expectable(value)});
        }
    }

    void addRows(const JsonPath &path, const QString &query)
    {
        static const QRegularExpression sorts(uR"((?i)\border\s+by\b([^()]|\([^()]*\))*\z)"_s);
        const QJsonArray rows = expectable(valueAt(m_record, path)).toArray();
        // Which rows of a cut result were kept may differ from run to run.
        if (const QJsonValue result = valueAt(m_record, path.first(path.size() - 1)); result[u"truncated"] == true)
            pins.append({m_step, path,
                         QJsonObject{{u"$count"_s, result[u"row_count"].isDouble() ? result[u"row_count"]
                                                                                   : u">%1"_s.arg(rows.size())}}});
        else
            pins.append(
                {m_step, path,
                 rows.size() < 2 || query.contains(sorts) ? QJsonValue(rows) : QJsonObject{{u"$unordered"_s, rows}}});
    }

    void addTask(const JsonPath &path)
    {
        const QJsonValue task = valueAt(m_record, path);
        add(path, {u"input"_s, u"state"_s});
        // What a stub gives is the scenario's own word.
        if (task[u"stand_in"].isString())
            return;
        add(path, {u"outcome"_s, u"alert_state"_s, u"output"_s});
        add(path + JsonPath{u"values"_s}, task[u"values"].toObject().keys());
        if (!task[u"error"][u"type"].toString().isEmpty())
            add(path + JsonPath{u"error"_s}, {u"type"_s});
        if (!task[u"sql"][u"columns"].toArray().isEmpty())
            addRows(path + JsonPath{u"sql"_s, u"rows"_s}, task[u"sql"][u"query_text"].toString());
        for (const QString &group : {u"results"_s, u"other_results"_s}) {
            for (const JsonPath &node : below(path + JsonPath{u"dbt"_s, group}))
                add(node, {u"status"_s});
        }
        for (const JsonPath &dataset : below(path + JsonPath{u"pipeline"_s, u"datasets"_s})) {
            add(dataset, {u"rows"_s});
            add(dataset + JsonPath{u"expectations"_s}, valueAt(m_record, dataset)[u"expectations"].toObject().keys());
        }
        for (const JsonPath &iteration : below(path + JsonPath{u"iterations"_s}))
            addTask(iteration);
        if (task[u"child"].isObject())
            addRun(path + JsonPath{u"child"_s});
    }

    const Scenario &m_scenario;
    qsizetype m_step;
    QJsonValue m_record;
};

/// The key of `known` that stands for the record's `key`, however it spells the scratch schema; else a new one.
QString keyFor(const Node &known, const QString &key, const QString &scratch)
{
    const QStringList keys = known.keys();
    const auto found = std::ranges::find_if(keys, [&](const QString &own) { return withScratch(own, scratch) == key; });
    return found == keys.end() ? withoutScratch(key, scratch) : *found;
}

Node pinned(Node known, const QJsonValue &actual, const JsonPath &path, const QJsonValue &value, const QString &scratch)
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
        known.set(key, pinned(known[key], inner, path.mid(1), value, scratch));
        return known;
    }
    // Operators that are there stay, beside the list.
    const bool hasOperators = !known.keys().isEmpty();
    QList<Node> items = (hasOperators ? known[u"$value"] : known).items();
    items = items.mid(0, actual.toArray().size());
    while (items.size() < actual.toArray().size())
        items.append(Node::map());
    Node &item = items[path.first().toInt()];
    item = pinned(item, inner, path.mid(1), value, scratch);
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

QString Pin::label() const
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

QJsonValue valueAt(QJsonValue record, const JsonPath &path)
{
    for (const QString &step : path)
        record = record.isArray() ? std::as_const(record)[step.toInt()] : std::as_const(record)[step];
    return record;
}

JsonPath stepField(qsizetype step)
{
    if (step == 0)
        return {};
    return {u"then"_s, QString::number(step - 1)};
}

QList<Pin> pinsAt(const Scenario &scenario, qsizetype step, const QJsonObject &record, const JsonPath &path)
{
    PinFinder finder(scenario, step, record);
    finder.addRun({});
    QList<Pin> pins = finder.pins;
    pins.removeIf([&](const Pin &pin) { return pin.path.mid(0, path.size()) != path; });
    if (const QJsonValue value = valueAt(record, path); pins.isEmpty() && !value.isUndefined())
        pins.append({step, path, expectable(value)});
    pins.removeIf(
        [](const Pin &pin) { return pin.path.last().startsWith(u'$') || !templateFaults(pin.value).isEmpty(); });
    return pins;
}

void applyPin(Scenario &scenario, const Pin &pin, const QJsonObject &record)
{
    const QString scratch = record.value(u"scratch").toString(scratchSchema.toString());
    if (!pin.settings.isEmpty())
        return addSettings(scenario, {}, pin.settings);
    if (!pin.query.isEmpty())
        scenario.set(stepField(pin.step) + pin.path, Node::scalar(withoutScratch(pin.query, scratch)));
    const JsonPath field = stepField(pin.step) + JsonPath{u"expect"_s};
    scenario.set(field, pinned(scenario.at(field), record, pin.path, pin.value, scratch));
}

} // namespace flowbench
