#include "core/base/nearest.h"
#include "core/base/yaml.h"
#include "core/scenario/scenario_file.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using yaml::Node;

/// A plain scalar is a number or a boolean only when JSON spells it so: 007 and `no` are text.
QString jsonText(const Node &node)
{
    static const QRegularExpression literal(uR"(^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$)"_s);
    QStringList parts;
    for (const Node &item : node.items())
        parts.append(jsonText(item));
    for (const auto &[key, value] : node.entries())
        parts.append(QString::fromUtf8(compactJson(key.text())) + u':' + jsonText(value));
    if (node.isList())
        return u'[' + parts.join(u',') + u']';
    if (node.isMap())
        return u'{' + parts.join(u',') + u'}';
    if (node.isNull())
        return u"null"_s;
    return node.isPlain() && node.text().contains(literal) ? node.text() : QString::fromUtf8(compactJson(node.text()));
}

/// Here 1.10 is text as well, since as a number it would no longer match the text 1.10.
QJsonValue templateValue(const Node &node)
{
    if (node.isMap()) {
        QJsonObject object;
        for (const auto &[key, value] : node.entries())
            object.insert(key.text(), templateValue(value));
        return object;
    }
    if (node.isList()) {
        QJsonArray array;
        for (const Node &item : node.items())
            array.append(templateValue(item));
        return array;
    }
    const QJsonValue value = parseJson(jsonText(node).toUtf8()).value_or(node.text());
    return value.isNull() || plainText(value) == node.text() ? value : node.text();
}

class ScenarioReader {
public:
    [[nodiscard]] Result<ScenarioFile> read(const Node &root, const QString &fileName)
    {
        const SourceLocation top{fileName, 1};
        if (!root.isMap())
            return badInput(Tr::tr("A scenario is a map of keys, such as 'job: NAME'."), top);
        m_file.places.insert({}, top);
        notePlaces(root, {});
        checkVersion(root[u"flowbench"]);
        for (const auto &[key, value] : root.entries())
            readKey(key, value);
        if (m_file.scenario.job.isEmpty())
            refuse(Tr::tr("The scenario names no job: add 'job: NAME'."), top);
        if (m_error)
            return fail(*m_error);
        return m_file;
    }

private:
    void refuse(const QString &message, const SourceLocation &location)
    {
        if (!m_error)
            m_error = Error{Error::Kind::BadInput, message, location};
    }

    void notePlaces(const Node &node, const JsonPath &path)
    {
        for (const auto &[key, value] : node.entries()) {
            m_file.places.insert(path + JsonPath{key.text()}, key.location());
            notePlaces(value, path + JsonPath{key.text()});
        }
        const QList<Node> items = node.items();
        for (qsizetype index = 0; index < items.size(); ++index) {
            m_file.places.insert(path + JsonPath{QString::number(index)}, items[index].location());
            notePlaces(items[index], path + JsonPath{QString::number(index)});
        }
    }

    void checkVersion(const Node &version)
    {
        if (!version.isMissing() && version.text().toDouble() != scenarioFormatVersion) {
            refuse(Tr::tr("This file has format version %1, and this Flowbench reads version %2.")
                       .arg(version.text(), QString::number(scenarioFormatVersion)),
                   version.location());
        }
    }

    void readKey(const Node &key, const Node &value)
    {
        Scenario &scenario = m_file.scenario;
        const QString name = key.text();
        const QMap<QString, std::function<void()>> readers{
            {u"flowbench"_s, [] {}},
            {u"name"_s, [&] { scenario.name = text(value, name); }},
            {u"job"_s, [&] { scenario.job = text(value, name); }},
            {u"target"_s, [&] { scenario.target = text(value, name); }},
            {u"variables"_s, [&] { scenario.variables = textMap(value, name); }},
            {u"params"_s, [&] { scenario.params = textMap(value, name); }},
            {u"disable"_s, [&] { readDisable(value); }},
            {u"task_params"_s, [&] { readTaskParams(value); }},
            {u"force_conditions"_s, [&] { readForcedConditions(value); }},
            {u"for_each_inputs"_s, [&] { readLoopInputs(value); }},
            {u"trigger"_s, [&] { readTrigger(value, {}); }},
            {u"expect"_s,
             [&] { scenario.expect = isMap(value, name) ? templateValue(value).toObject() : QJsonObject(); }}};
        // The format reserves these. Ignoring one would pass a test that did not run as written.
        static const QStringList reserved =
            u"task input pipeline only task_overrides stubs refresh patch given queries then backfill dbt_commands "
            "pipelines schema configuration saved_queries children side_effects run_as permissions "
            "extra_dependencies environments disable_auto_optimization queue timeout stop_after teardown keep "
            "strict network lineage"_s.split(u' ');
        if (readers.contains(name))
            readers[name]();
        else if (reserved.contains(name))
            refuse(Tr::tr("This version of Flowbench does not support '%1'.").arg(name), key.location());
        else
            refuse(Tr::tr("Unknown key '%1'.").arg(name) + suggestion(name, readers.keys()), key.location());
    }

    /// A key with nothing after it counts as an empty map.
    bool isMap(const Node &node, const QString &name)
    {
        if (node.hasValue() && !node.isMap())
            refuse(Tr::tr("'%1' must be a map of names to values.").arg(name), node.location());
        return node.isMap();
    }

    QList<yaml::Entry> entries(const Node &node, const QString &name)
    {
        return isMap(node, name) ? node.entries() : QList<yaml::Entry>();
    }

    QString text(const Node &node, const QString &name)
    {
        if (node.isMap() || node.isList())
            refuse(Tr::tr("'%1' must be a single value. Put it in quotes if it is text.").arg(name), node.location());
        return node.text();
    }

    TextMap textMap(const Node &node, const QString &name)
    {
        TextMap map;
        for (const auto &[key, value] : entries(node, name))
            map.insert(key.text(), text(value, name + u'.' + key.text()));
        return map;
    }

    void readDisable(const Node &node)
    {
        for (const Node &item : node.isList() || node.isNull() ? node.items() : QList<Node>{node}) {
            m_file.scenario.disable.append(text(item, u"disable"_s));
            m_file.places.insert({u"disable"_s, item.text()}, item.location());
        }
    }

    void readTaskParams(const Node &node)
    {
        for (const auto &[key, value] : entries(node, u"task_params"_s)) {
            const QString name = u"task_params."_s + key.text();
            QStringList list;
            for (const Node &item : value.items())
                list.append(text(item, name));
            if (!value.isList() && !value.isMap())
                refuse(Tr::tr("'%1' must be a map or a list.").arg(name), value.location());
            m_file.scenario.taskParams.insert(key.text(), value.isList() ? TaskParams(list) : textMap(value, name));
        }
    }

    void readForcedConditions(const Node &node)
    {
        for (const auto &[key, value] : entries(node, u"force_conditions"_s)) {
            const QString outcome = value.text().toLower();
            if (outcome != u"true" && outcome != u"false")
                refuse(Tr::tr("'force_conditions.%1' must be true or false.").arg(key.text()), value.location());
            m_file.scenario.forceConditions.insert(key.text(), outcome == u"true");
        }
    }

    void readLoopInputs(const Node &node)
    {
        for (const auto &[key, value] : entries(node, u"for_each_inputs"_s)) {
            if (!value.isList())
                refuse(Tr::tr("'for_each_inputs.%1' must be a list.").arg(key.text()), value.location());
            m_file.scenario.forEachInputs.insert(key.text(), jsonText(value));
        }
    }

    /// A path may be written with dots or as nested maps. A list is for the values that are JSON lists.
    void readTrigger(const Node &node, const QString &prefix)
    {
        for (const auto &[key, value] : entries(node, u"trigger"_s)) {
            const QString path = prefix + key.text();
            m_file.places.insert({u"trigger"_s, path}, key.location());
            if (value.isMap())
                readTrigger(value, path + u'.');
            else
                m_file.scenario.trigger.insert(path, value.isList() ? jsonText(value) : value.text());
        }
    }

    ScenarioFile m_file;
    std::optional<Error> m_error;
};

} // namespace

Result<ScenarioFile> parseScenario(const QByteArray &text, const QString &fileName)
{
    return yaml::parse(text, fileName, yaml::RepeatedKeys::Refuse)
        .and_then([&](const Node &root) { return ScenarioReader().read(root, fileName); })
        .map([&](ScenarioFile file) {
            file.text = text;
            return file;
        });
}

} // namespace flowbench
