#include "core/common/base/files.h"
#include "core/common/base/json.h"
#include "core/model/bundle/draft.h"
#include "core/model/bundle/project_environment.h"
#include "core/model/bundle/tree.h"
#include "core/model/bundle/trust.h"

#include <QJsonObject>
#include <QTemporaryDir>

namespace flowbench::loading {
namespace {

SourceLocation locationFrom(const QJsonValue &json, const SourceLocation &fallback)
{
    return json[u"file"].isString()
               ? SourceLocation{json[u"file"].toString(), json[u"line"].toInt(), json[u"column"].toInt()}
               : fallback;
}

QList<QJsonValue> jsonLines(const QString &file)
{
    QList<QJsonValue> values;
    for (const QByteArray &line : readFile(file).value_or(QByteArray()).split('\n')) {
        if (const Result<QJsonValue> value = parseJson(line); value && value->isObject())
            values.append(*value);
    }
    return values;
}

/// Sets the deploy-only fields of `resource`, which the Python classes reject, to those of `source`.
Node withDeployFields(Node resource, const Node &source)
{
    for (const QString &field : {u"deployment"_s, u"edit_mode"_s, u"format"_s, u"volume_path"_s}) {
        if (source.contains(field))
            resource.set(field, source[field]);
        else
            resource.remove(field);
    }
    return resource;
}

/// Gives source locations to the values from Python. Unchanged values keep theirs, as relative paths depend on them.
class LocationAssigner {
public:
    LocationAssigner(const Node &before, SourceLocation code) : m_code(std::move(code))
    {
        std::ignore = tree::mapScalars(before, [this](const Node &scalar) {
            m_written.insert(scalar.text(), scalar.location());
            return Node();
        });
    }

    [[nodiscard]] Node placed(const QJsonValue &value, const Node &before) const
    {
        if (before.toJson() == value)
            return before;
        const SourceLocation place = before.isMissing() ? m_code : before.location();
        if (value.isObject()) {
            Node map = Node::map(place);
            for (const QString &key : value.toObject().keys())
                map.set(Node::scalar(key, before.contains(key) ? before.keyLocation(key) : m_code),
                        placed(value[key], before[key]));
            return map;
        }
        if (value.isArray()) {
            QList<Node> items;
            for (const QJsonValue item : value.toArray())
                items.append(placed(item, before.items().value(items.size())));
            return Node::list(items, place);
        }
        if (value.isString())
            return Node::scalar(value.toString(), m_written.value(value.toString(), m_code));
        return value.isNull() ? Node::null(m_code) : tree::plain(plainText(value), m_code);
    }

private:
    SourceLocation m_code;
    QHash<QString, SourceLocation> m_written;
};

class PythonPhases {
public:
    PythonPhases(Draft &draft, QString python, SourceLocation section)
        : m_draft(draft), m_python(std::move(python)), m_section(std::move(section))
    {
    }

    /// Returns the resources that the phase added or changed, or nullopt after an error.
    [[nodiscard]] std::optional<Node> run(const QString &phase)
    {
        Node input = m_draft.config;
        tree::edit(input, u"resources.*.*", [](Node &resource) { resource = withDeployFields(resource, {}); });
        const QTemporaryDir folder;
        Command command{
            m_python, {u"-B"_s, u"-m"_s, u"databricks.bundles.build"_s, u"--phase"_s, phase}, m_draft.bundle.root};
        for (const QString &file : {u"input"_s, u"output"_s, u"diagnostics"_s, u"locations"_s})
            command.arguments << u"--"_s + file << folder.filePath(file);
        // Makes the project's own package importable, as an editable install in its own environment would.
        command.environment.insert(u"PYTHONPATH"_s, m_draft.bundle.root + u"/src"_s);
        const Result<QJsonValue> output =
            writeFile(folder.filePath(u"input"_s), compactJson(input.toJson()))
                .and_then([&] { return runChecked(command, Tr::tr("The bundle's Python code failed."), m_draft.stop); })
                .and_then([&](const QString &) { return readFile(folder.filePath(u"output"_s)); })
                .and_then(parseJson);
        const bool hasReportedError = report(jsonLines(folder.filePath(u"diagnostics"_s)));
        if (!output && !hasReportedError)
            m_draft.error(output.error().message, m_section);
        if (!output || hasReportedError)
            return std::nullopt;
        return changed((*output)[u"resources"].toObject(), jsonLines(folder.filePath(u"locations"_s)));
    }

private:
    /// Adds the diagnostics to the draft, and returns whether any of them is an error.
    bool report(const QList<QJsonValue> &diagnostics)
    {
        bool hasError = false;
        for (const QJsonValue &entry : diagnostics) {
            const QString message = (entry[u"summary"].toString() + u'\n' + entry[u"detail"].toString()).trimmed();
            const SourceLocation place = locationFrom(entry[u"location"], m_section);
            const bool isError = entry[u"severity"] == u"error"_s;
            isError ? m_draft.error(message, place) : m_draft.warn(message, place);
            hasError |= isError;
        }
        return hasError;
    }

    [[nodiscard]] Node changed(const QJsonObject &resources, const QList<QJsonValue> &locations) const
    {
        QHash<QString, SourceLocation> places;
        for (const QJsonValue &entry : locations)
            places.insert(entry[u"path"].toString(), locationFrom(entry, m_section));
        Node result = Node::map();
        for (const QString &kind : resources.keys()) {
            Node ofKind = Node::map();
            for (const QString &key : resources[kind].toObject().keys()) {
                const Node before = m_draft.config[u"resources"][kind][key];
                const SourceLocation code = places.value(u"resources.%1.%2"_s.arg(kind, key), m_draft.rootFile());
                const Node after =
                    withDeployFields(LocationAssigner(before, code).placed(resources[kind][key], before), before);
                if (after.toJson() != before.toJson())
                    ofKind.set(Node::scalar(key, code), after);
            }
            result.set(kind, ofKind);
        }
        return result;
    }

    Draft &m_draft;
    QString m_python;
    SourceLocation m_section;
};

Node merged(Node resources, const Node &changes)
{
    for (const auto &[kind, entries] : changes.entries()) {
        Node ofKind = resources[kind.text()];
        for (const yaml::Entry &entry : entries.entries())
            ofKind.set(entry.key, entry.value);
        if (ofKind.hasValue())
            resources.set(kind, ofKind);
    }
    return resources;
}

void setResources(Draft &draft, const Node &resources)
{
    draft.config.set(u"resources"_s, resources.hasValue() ? resources : Node::map());
}

} // namespace

void runPythonCode(Draft &draft)
{
    const Node section =
        draft.config[u"python"].hasValue() ? draft.config[u"python"] : tree::at(draft.config, u"experimental.python");
    const bool hasResources = !section[u"resources"].items().isEmpty();
    const bool hasMutators = !section[u"mutators"].items().isEmpty();
    if (!hasResources && !hasMutators)
        return;
    const std::optional<bool> trusted = draft.options.isTrusted ? true : rememberedTrust(draft.bundle.root);
    draft.bundle.trust = !trusted ? Bundle::Trust::NotAsked : *trusted ? Bundle::Trust::Given : Bundle::Trust::Refused;
    if (draft.bundle.trust != Bundle::Trust::Given || hasErrors(draft.bundle.diagnostics))
        return;
    const Result<QString> python = ensureProjectPython(draft.bundle.root, draft.options.progress, draft.stop);
    if (!python)
        return draft.error(python.error().message, section.location());

    PythonPhases phases(draft, *python, section.location());
    if (hasResources) {
        const std::optional<Node> added = phases.run(u"load_resources"_s);
        if (!added)
            return;
        // Only the added resources go through these steps. The others already have, and must not be prefixed twice.
        const Node written = draft.config[u"resources"];
        setResources(draft, *added);
        normaliseResources(draft);
        initialiseResources(draft);
        setResources(draft, merged(written, draft.config[u"resources"]));
    }
    if (const std::optional<Node> mutated = hasMutators ? phases.run(u"apply_mutators"_s) : std::nullopt) {
        setResources(draft, merged(draft.config[u"resources"], *mutated));
        normaliseResources(draft);
    }
}

} // namespace flowbench::loading
