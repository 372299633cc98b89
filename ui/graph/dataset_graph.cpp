#include "ui/graph/dataset_graph.h"

#include "ui/graph/graph_scene.h"

#include <QJsonArray>

namespace flowbench::ui {
namespace {

Job asJob(const PipelineUpdate &update, const QHash<QString, QString> &shortNames)
{
    QJsonArray tasks;
    for (const auto &[name, dataset] : update.datasets.asKeyValueRange()) {
        QJsonArray inputs;
        for (const QString &input : dataset.inputs) {
            if (shortNames.contains(input))
                inputs.append(QJsonObject{{u"task_key"_s, shortNames[input]}});
        }
        tasks.append(QJsonObject{{u"task_key"_s, shortNames[name]}, {u"depends_on"_s, inputs}});
    }
    return Job({{u"tasks"_s, tasks}});
}

Appearance kindOf(const PipelineDataset &dataset)
{
    if (dataset.isView())
        return {Tr::tr("View"), u"search"_s};
    if (dataset.type == u"STREAMING_TABLE")
        return {Tr::tr("Streaming table"), u"pipeline"_s};
    return {dataset.type == u"SINK" ? Tr::tr("Sink") : Tr::tr("Materialized view"), u"database"_s};
}

NodeContent nodeContentOf(const QString &name, const QString &shortName, const PipelineDataset &dataset,
                          bool hasUpdateEnded)
{
    QString state = dataset.state();
    // A stopped update reports no further state for its flows.
    if (hasUpdateEnded && (state == u"RUNNING" || state == u"QUEUED"))
        state = u"STOPPED"_s;
    NodeContent face{.key = shortName, .type = kindOf(dataset), .faded = state == u"EXCLUDED" || state == u"SKIPPED"};
    face.status = state.isEmpty() ? Appearance{face.type.word, {}, Tone::Muted} : flowLook(state);
    if (state == u"COMPLETED" && !dataset.isView())
        face.status.word =
            Tr::tr("%Ln row(s)", nullptr, int(std::min<qint64>(dataset.rows, std::numeric_limits<int>::max())));
    if (dataset.dropped > 0)
        face.badge = Tr::tr("%L1 dropped").arg(dataset.dropped);
    if (dataset.deleted > 0)
        face.detail = Tr::tr("%L1 deleted").arg(dataset.deleted);
    face.toolTip = joinWithDots({name, face.type.word, state.isEmpty() ? QString() : flowLook(state).word});
    if (!dataset.inputs.isEmpty())
        face.toolTip += u'\n' + Tr::tr("Reads %1").arg(dataset.inputs.join(u", "));
    return face;
}

} // namespace

void presentDatasetGraph(GraphScene &graph, const PipelineUpdate &update, const QString &selectedShortName)
{
    const QHash<QString, QString> shortNames = update.shortNames();
    QHash<QString, NodeContent> faces;
    for (const auto &[name, dataset] : update.datasets.asKeyValueRange())
        faces.insert(shortNames[name], nodeContentOf(name, shortNames[name], dataset, hasUpdateEnded(update.state)));
    graph.present(asJob(update, shortNames), [faces](const Task &task) { return faces[task.key]; }, selectedShortName);
}

} // namespace flowbench::ui
