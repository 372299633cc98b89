#include "ui/testing/lineage_panel.h"

#include "core/results/lineage/lineage_log.h"
#include "core/results/record/data_users.h"
#include "ui/code/code_view.h"
#include "ui/common/text_table_model.h"
#include "ui/graph/graph_view.h"
#include "ui/results/remote_wording.h"
#include "ui/state/selection.h"
#include "ui/state/shown_run.h"

#include <QHeaderView>
#include <QJsonDocument>
#include <QSplitter>
#include <QTableView>

namespace flowbench::ui {

namespace {

/// Maps each name to a node key, shortened if that is unique. Its dots or slash keep it apart from any task's key.
QHash<QString, QString> nodeKeys(const QStringList &names)
{
    const auto shortened = [](const QString &name) {
        return name.contains(u'/') ? u"…/"_s + name.section(u'/', -1) : u"…"_s + name.section(u'.', -1);
    };
    QHash<QString, int> counts;
    for (const QString &name : names)
        ++counts[shortened(name)];
    QHash<QString, QString> keys;
    for (const QString &name : names)
        keys.insert(name, counts[shortened(name)] == 1 ? shortened(name) : name);
    return keys;
}

Job asJob(const QMap<QString, DataUsers> &uses, const QHash<QString, QString> &keys)
{
    QMap<QString, QStringList> inputs;
    for (const auto &[name, users] : uses.asKeyValueRange()) {
        inputs[keys[name]] += users.writers;
        for (const QString &task : users.writers + users.readers) {
            // A task that reads back what it wrote gets no edge for the read, since that would make a cycle.
            inputs[task] += users.writers.contains(task) ? QStringList() : QStringList{keys[name]};
        }
    }
    QJsonArray nodes;
    for (const auto &[key, above] : std::as_const(inputs).asKeyValueRange()) {
        const auto dependency = [](const QString &other) { return QJsonObject{{u"task_key"_s, other}}; };
        nodes.append(QJsonObject{{u"task_key"_s, key}, {u"depends_on"_s, arrayOf(above, dependency)}});
    }
    return Job({{u"tasks"_s, nodes}});
}

QStringList datasetNames(const QJsonValue &datasets)
{
    return readList(datasets, [](const QJsonValue &dataset) { return dataset[u"name"].toString(); });
}

TextRow eventRow(const QJsonValue &event)
{
    static const QHash<QString, State> states{
        {u"COMPLETE"_s, State::Success}, {u"FAIL"_s, State::Failed}, {u"ABORT"_s, State::Canceled}};
    const QString type = event[u"eventType"].toString();
    const QStringList written = readList(event[u"outputs"], [](const QJsonValue &output) {
        const int rows = output[u"outputFacets"][u"outputStatistics"][u"rowCount"].toInt();
        return u"%1 (%2)"_s.arg(output[u"name"].toString(), Tr::tr("%Ln row(s)", nullptr, rows));
    });
    return {{type, event[u"job"][u"name"].toString(), written.join(u", "), datasetNames(event[u"inputs"]).join(u", ")},
            states.contains(type) ? stateLook(states[type]) : Appearance{{}, u"run"_s, Tone::Muted}};
}

} // namespace

LineagePanel::LineagePanel(Selection &selection, ShownRun &shown)
    : m_selection(selection), m_shown(shown), m_graph(named(new GraphView, u"lineageGraph"_s, tr("Tasks and tables"))),
      m_table(tableView(u"lineageTable"_s, tr("Lineage events"))),
      m_rows(new TextTableModel({tr("Event"), tr("Of"), tr("Wrote"), tr("Read")}, this)),
      m_json(named(new CodeView, u"lineageEvent"_s, tr("The picked event")))
{
    named(this, u"lineagePanel"_s, tr("Lineage"));
    m_table->setModel(m_rows);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_json->hide();
    auto *events = new QSplitter;
    events->addWidget(m_table);
    events->addWidget(m_json);
    events->setSizes({1000, 1000});
    auto *split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(m_graph);
    split->addWidget(events);
    split->setSizes({1200, 800});
    m_content = split;
    addWidget(split);

    connect(&shown, &ShownRun::changed, this, &LineagePanel::refresh);
    connect(&m_graph->graph(), &GraphScene::layoutFinished, m_graph, &GraphView::fit);
    connect(m_graph, &GraphView::taskPicked, this, [this](const QString &key) {
        m_picked = key;
        m_graph->setCurrentTask(key);
        m_selection.select(key.isEmpty() || m_dataNames.contains(key) ? QStringList() : QStringList{key});
        refresh();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex &row) {
        m_json->setVisible(row.isValid());
        m_json->setCode(QString::fromUtf8(QJsonDocument(m_shownEvents.at(row.row()).toObject()).toJson()), u"json"_s);
    });
}

void LineagePanel::showEvent(QShowEvent *)
{
    refresh();
}

void LineagePanel::refresh()
{
    const RunRecord *run = m_shown.record();
    if (!isVisible())
        return;
    if (!run)
        return showHint(tr("Run the job to see which tables each task read and wrote, and its OpenLineage events."));
    const QMap<QString, DataUsers> uses = usesOf(*run);
    const QHash<QString, QString> keys = nodeKeys(uses.keys());
    m_dataNames.clear();
    for (const auto &[name, key] : keys.asKeyValueRange())
        m_dataNames.insert(key, name);
    const Job graph = asJob(uses, keys);
    if (!graph.taskForKey(m_picked))
        m_picked.clear();
    const auto nodeContentOf = [names = m_dataNames, tasks = run->tasks, tables = run->tables](const Task &node) {
        const QString name = names.value(node.key);
        if (name.isEmpty())
            return NodeContent{.key = node.key,
                               .type = taskTypeLook(tasks[node.key].type),
                               .status = stateLook(tasks[node.key].state),
                               .toolTip = node.key};
        const Appearance kind = name.contains(u'/') ? Appearance{tr("Files"), u"folder"_s, Tone::Accent}
                                                    : Appearance{tr("Table"), u"database"_s, Tone::Accent};
        QStringList lines{name};
        for (const auto &[column, type] : tables[name].columns.mid(0, 30))
            lines.append(u"  "_s + column + u' ' + type);
        const QString size = tables.contains(name) ? tr("%Ln row(s)", nullptr, int(tables[name].count)) : kind.word;
        return NodeContent{
            .key = node.key, .type = kind, .status = {size, {}, Tone::Accent}, .toolTip = lines.join(u'\n')};
    };
    m_graph->graph().present(graph, nodeContentOf, m_picked);
    m_graph->setVisible(!uses.isEmpty());
    presentEvents();
    if (uses.isEmpty() && run->lineage.isEmpty())
        showHint(m_shown.isRemote() ? remoteLineageHint() : tr("No task has read or written a table so far."));
    else
        setCurrentWidget(m_content);
}

void LineagePanel::presentEvents()
{
    const RunRecord &run = *m_shown.record();
    const QStringList shownFor{run.id, QString::number(m_shown.plan().step), m_picked,
                               QString::number(run.lineage.size())};
    if (std::exchange(m_shownFor, shownFor) == shownFor)
        return;
    m_table->setCurrentIndex({});
    const QString data = m_dataNames.value(m_picked);
    m_shownEvents = m_picked.isEmpty() ? run.lineage
                    : data.isEmpty()   ? eventsOfTasks(run.lineage, run.job, {m_picked})
                                       : QJsonArray();
    for (const QJsonValue event : data.isEmpty() ? QJsonArray() : run.lineage) {
        // An event names a path in a bucket without the bucket, so the end of the name is compared.
        const QStringList names = datasetNames(event[u"inputs"]) + datasetNames(event[u"outputs"]);
        if (std::ranges::any_of(names, [&](const QString &name) { return data == name || data.endsWith(u'/' + name); }))
            m_shownEvents.append(event);
    }
    m_rows->setRows(readList(m_shownEvents, eventRow));
    m_table->resizeColumnsToContents();
}

} // namespace flowbench::ui
