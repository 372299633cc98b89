#include "core/base/yaml.h"
#include "core/jobs/loop_inputs.h"
#include "core/scenario/scenario_file.h"

#include <QRegularExpression>

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/null.h>

namespace flowbench {
namespace {

/// A top-level key and its lines; none when it has no value.
using Blocks = QList<std::pair<QString, QByteArray>>;

void emitText(YAML::Emitter &out, const QString &text)
{
    // Whatever any YAML reader could take for something other than text goes in quotes.
    static const QRegularExpression plain(
        uR"(\A(?!(?i:true|false|null|yes|no|on|off|y|n)\z)[A-Za-z_/]([\w./ -]*[\w./-])?\z)"_s);
    if (!text.contains(plain))
        out << YAML::DoubleQuoted;
    out << text.toStdString();
}

void emitValue(YAML::Emitter &out, const QJsonValue &value)
{
    if (value.isObject()) {
        out << (value.toObject().isEmpty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const QString &key : value.toObject().keys()) {
            emitText(out, key);
            emitValue(out, value[key]);
        }
        out << YAML::EndMap;
    } else if (value.isArray()) {
        out << (value[0].isObject() ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
        for (const QJsonValue item : value.toArray())
            emitValue(out, item);
        out << YAML::EndSeq;
    } else if (value.isString()) {
        emitText(out, value.toString());
    } else if (value.isNull()) {
        out << YAML::Null;
    } else {
        out << plainText(value).toStdString();
    }
}

void emitLoopInputs(YAML::Emitter &out, const TextMap &inputs)
{
    out << YAML::BeginMap;
    for (const auto &[loop, json] : inputs.asKeyValueRange()) {
        emitText(out, loop);
        const QStringList items = loopItems(json).value_or(QStringList());
        const QJsonValue parsed = parseJson(json.toUtf8()).value_or(json);
        if (items.isEmpty() || parsed[0].isObject()) {
            emitValue(out, parsed);
            continue;
        }
        // Numbers go by their text, so that 1.10 stays 1.10.
        out << YAML::Flow << YAML::BeginSeq;
        for (const QString &item : items) {
            if (item.startsWith(u'"'))
                emitText(out, unquotedJson(item));
            else
                out << item.toStdString();
        }
        out << YAML::EndSeq;
    }
    out << YAML::EndMap;
}

Blocks blocksOf(const Scenario &scenario)
{
    QJsonObject taskParams;
    for (const auto &[key, given] : scenario.taskParams.asKeyValueRange()) {
        const auto *list = std::get_if<QStringList>(&given);
        taskParams.insert(key, list ? QJsonValue(QJsonArray::fromStringList(*list))
                                    : toJsonObject(std::get<TextMap>(given)));
    }
    QJsonObject forced;
    for (const auto &[key, outcome] : scenario.forceConditions.asKeyValueRange())
        forced.insert(key, outcome);

    const QList<std::pair<QString, QJsonValue>> values{{u"name"_s, scenario.name},
                                                       {u"job"_s, scenario.job},
                                                       {u"target"_s, scenario.target},
                                                       {u"variables"_s, toJsonObject(scenario.variables)},
                                                       {u"params"_s, toJsonObject(scenario.params)},
                                                       {u"disable"_s, QJsonArray::fromStringList(scenario.disable)},
                                                       {u"task_params"_s, taskParams},
                                                       {u"force_conditions"_s, forced},
                                                       {u"for_each_inputs"_s, toJsonObject(scenario.forEachInputs)},
                                                       {u"trigger"_s, toJsonObject(scenario.trigger)},
                                                       {u"expect"_s, scenario.expect}};
    Blocks blocks;
    for (const auto &[key, value] : values) {
        YAML::Emitter out;
        out << YAML::BeginMap << key.toStdString();
        if (key == u"for_each_inputs")
            emitLoopInputs(out, scenario.forEachInputs);
        else
            emitValue(out, value);
        out << YAML::EndMap;
        const bool isEmpty = value.toString().isEmpty() && value.toArray().isEmpty() && value.toObject().isEmpty();
        blocks.append({key, isEmpty ? QByteArray() : QByteArray(out.c_str()) + '\n'});
    }
    return blocks;
}

/// Replaces the lines of the keys that changed, and appends the new ones.
QByteArray spliced(const ScenarioFile &earlier, const Blocks &wanted)
{
    const yaml::Node root = yaml::parse(earlier.text, {}).value_or(yaml::Node());
    const bool crlf = earlier.text.contains("\r\n");
    QByteArrayList lines = earlier.text.split('\n');
    for (QByteArray &line : lines)
        line += '\n';
    if (lines.last() == "\n")
        lines.removeLast();

    const auto isRemark = [](const QByteArray &line) { return line.trimmed().isEmpty() || line.startsWith('#'); };
    const Blocks before = blocksOf(earlier.scenario);
    QByteArray appended;
    for (qsizetype index = 0; index < wanted.size(); ++index) {
        if (wanted[index] == before[index])
            continue;
        const QByteArray block = QByteArray(wanted[index].second).replace('\n', crlf ? "\r\n" : "\n");
        const qsizetype first =
            root.contains(wanted[index].first) ? root.keyLocation(wanted[index].first).line - 1 : -1;
        if (first < 0 || first >= lines.size()) {
            appended += block;
            continue;
        }
        qsizetype end = lines.size();
        for (const yaml::Entry &entry : root.entries()) {
            if (const qsizetype line = entry.key.location().line - 1; line > first)
                end = std::min(end, line);
        }
        // Comments above the next key belong to that key.
        while (end - 1 > first && isRemark(lines[end - 1]))
            --end;
        std::fill(lines.begin() + first, lines.begin() + end, QByteArray());
        lines[first] = block;
    }
    return lines.join() + appended;
}

} // namespace

QByteArray scenarioText(const Scenario &scenario, const QByteArray &earlierText)
{
    const Blocks wanted = blocksOf(scenario);
    if (const Result<ScenarioFile> earlier = parseScenario(earlierText, {})) {
        if (blocksOf(earlier->scenario) == wanted)
            return earlierText;
        // Anchors and braces across keys can defeat splicing, so the result must prove itself.
        const Result<ScenarioFile> edited = parseScenario(spliced(*earlier, wanted), {});
        if (edited && blocksOf(edited->scenario) == wanted)
            return edited->text;
    }
    QByteArray text = "flowbench: " + QByteArray::number(scenarioFormatVersion) + '\n';
    for (const auto &[key, lines] : wanted)
        text += lines;
    return text;
}

} // namespace flowbench
