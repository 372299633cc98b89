#include "core/results/lineage/datasets.h"

#include "core/results/lineage/event.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

/// Returns a dataset's OpenLineage namespace and name. For a path, the namespace is its bucket or file system.
QJsonObject identityOf(const QString &name, const QString &tableNamespace)
{
    static const QRegularExpression uri(uR"(\A(?:(\w+://[^/]+)/?|(file):)(.*))"_s);
    const QRegularExpressionMatch parts = uri.match(name);
    if (parts.hasMatch())
        return {{u"namespace"_s, parts.captured(1) + parts.captured(2)}, {u"name"_s, parts.captured(3)}};
    const QString fileSystem = name.startsWith(u"/Workspace/") ? u"file"_s : u"dbfs"_s;
    return {{u"namespace"_s, name.startsWith(u'/') ? fileSystem : tableNamespace}, {u"name"_s, name}};
}

QString tableOf(const QJsonValue &node)
{
    const QString name = node[u"alias"].toString(node[u"identifier"].toString());
    return u"%1.%2.%3"_s.arg(node[u"database"].toString(), node[u"schema"].toString(), name).toLower();
}

} // namespace

void EventDatasets::addStatement(const QJsonValue &statement)
{
    for (const auto &[key, datasets] : {std::pair(u"inputs"_s, &m_inputs), {u"outputs"_s, &m_outputs}}) {
        for (const QJsonValue used : statement[key].toArray()) {
            Dataset &dataset = (*datasets)[used[u"name"].toString()];
            dataset.fields = used[u"fields"].toArray(dataset.fields);
            for (const QString &count : {u"rowCount"_s, u"size"_s, u"fileCount"_s}) {
                if (used[count].isDouble())
                    dataset.statistics.insert(count,
                                              dataset.statistics.value(count).toInteger() + used[count].toInteger());
            }
        }
    }
}

void EventDatasets::addAttempt(const TaskRecord &attempt)
{
    for (const QJsonValue statement : attempt.data.statements)
        addStatement(statement);
    if (attempt.dbt)
        addDbtTests(*attempt.dbt);
    const auto datasets = attempt.pipeline ? attempt.pipeline->datasets : QMap<QString, PipelineDataset>();
    for (const auto &[table, dataset] : datasets.asKeyValueRange()) {
        for (const auto &[rule, count] : dataset.expectations.asKeyValueRange()) {
            m_inputs[table].assertions.append(QJsonObject{{u"assertion"_s, rule},
                                                          {u"success"_s, count.failed == 0},
                                                          {u"expected"_s, u"0"_s},
                                                          {u"actual"_s, QString::number(count.failed)}});
        }
    }
}

void EventDatasets::addDbtTests(const DbtResult &dbt)
{
    const QJsonValue manifest = parseJson(dbt.artifacts.value(u"target/manifest.json"_s)).value_or(QJsonValue());
    QList<DbtNode> tests = dbt.others + dbt.nodes;
    std::ranges::stable_sort(tests, {}, &DbtNode::id);
    for (const DbtNode &result : std::as_const(tests)) {
        const QJsonValue test = manifest[u"nodes"][result.id];
        if (test[u"resource_type"] != u"test"_s || !(result.hasFailed() || result.hasPassed()))
            continue;
        QJsonObject assertion{{u"assertion"_s, test[u"test_metadata"][u"name"].toString(test[u"name"].toString())},
                              {u"name"_s, test[u"name"]},
                              {u"success"_s, result.status == u"pass"},
                              {u"severity"_s, test[u"config"][u"severity"].toString(u"error"_s).toLower()}};
        if (test[u"column_name"].isString())
            assertion.insert(u"column", test[u"column_name"]);
        const QJsonValue attached = test[u"attached_node"];
        for (const QString &id :
             attached.isString() ? QStringList{attached.toString()} : toTextList(test[u"depends_on"][u"nodes"]))
            m_inputs[tableOf(manifest[id.startsWith(u"source.") ? u"sources"_s : u"nodes"_s][id])].assertions.append(
                assertion);
    }
}

QJsonArray EventDatasets::listed(const QMap<QString, Dataset> &datasets) const
{
    QJsonArray list;
    for (const auto &[name, dataset] : datasets.asKeyValueRange()) {
        QJsonObject entry = identityOf(name, m_tableNamespace);
        const auto add = [&entry](const QString &group, const QString &key, const QJsonObject &content) {
            entry.insert(group, QJsonObject{{key, content}});
        };
        if (!dataset.fields.isEmpty())
            add(u"facets"_s, u"schema"_s, facet(u"SchemaDatasetFacet"_s, u"1-2-0"_s, {{u"fields"_s, dataset.fields}}));
        if (!dataset.statistics.isEmpty())
            add(u"outputFacets"_s, u"outputStatistics"_s,
                facet(u"OutputStatisticsOutputDatasetFacet"_s, u"1-0-2"_s, dataset.statistics));
        if (!dataset.assertions.isEmpty())
            add(u"inputFacets"_s, u"dataQualityAssertions"_s,
                facet(u"DataQualityAssertionsDatasetFacet"_s, u"1-1-0"_s, {{u"assertions"_s, dataset.assertions}}));
        list.append(entry);
    }
    return list;
}

} // namespace flowbench
