#include "ui/results/pipeline_view.h"

#include "ui/common/bar_chart.h"
#include "ui/common/icons.h"
#include "ui/graph/dataset_graph.h"
#include "ui/graph/graph_view.h"
#include "ui/results/events_model.h"
#include "ui/state/expectation_editor.h"
#include "ui/state/navigation.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QTabWidget>
#include <QTableView>

namespace flowbench::ui {

PipelineView::PipelineView(Navigation &navigation, ShownRun &shown, ExpectationEditor &expectations,
                           const std::function<JsonPath()> &path)
    : m_navigation(navigation), m_shown(shown), m_expectations(expectations),
      m_graph(named(new GraphView, u"datasetGraph"_s, tr("Dataset graph"))), m_graphPanel(new ui::Panel),
      m_summary(named(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide), u"datasetSummary"_s, tr("Datasets"))),
      m_datasetLink(new SourceLink(u"datasetLink"_s)),
      m_tabs(named(new QTabWidget, u"pipelineTabs"_s, tr("About the update"))),
      m_chart(named(new BarChart({Tone::Good, Tone::Bad}), u"expectationChart"_s, tr("Expectations"))),
      m_levels(named(new QComboBox, u"eventLevels"_s, tr("Levels to show"))),
      m_eventLink(new SourceLink(u"eventLink"_s)), m_table(tableView(u"eventsTable"_s, tr("Pipeline events"))),
      m_events(new EventsModel(this))
{
    setUpEvents();
    auto *corner = new QWidget;
    QBoxLayout *controls = row(corner);
    controls->setContentsMargins(0, 1, 6, 1);
    controls->addWidget(m_eventLink);
    controls->addWidget(m_levels);
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setExpanding(false);
    m_tabs->setCornerWidget(corner);
    m_tabs->addTab(m_table, tr("Events"));
    m_tabs->addTab(m_chart, QString());
    setChildrenCollapsible(false);
    addWidget(graphPane());
    addWidget(m_tabs);
    setSizes({5000, 5000});
    // Adds expectations for the picked dataset, or for all datasets if none is picked.
    const auto expect = [this, path](const JsonPath &field) {
        const QHash<QString, QString> shortNames = m_update.shortNames();
        QList<JsonPath> paths;
        for (const QString &name : m_picked.isEmpty() ? m_update.datasets.keys() : QStringList{m_picked}) {
            if (field.isEmpty() || !m_update.datasets[name].expectations.isEmpty())
                paths.append(path() << u"datasets"_s << shortNames[name] << field);
        }
        m_expectations.expectAt(paths);
    };
    expectations.addAction(*m_graph, u"expectDatasetAction"_s, tr("Expect These Counts"), [expect] { expect({}); });
    expectations.addAction(*m_chart, u"expectQualityAction"_s, tr("Expect These Counts"),
                           [expect] { expect({u"expectations"_s}); });
    connect(m_tabs, &QTabWidget::currentChanged, corner, [corner](int tab) { corner->setVisible(tab == 0); });
    for (const SourceLink *link : {m_datasetLink, m_eventLink})
        connect(link, &SourceLink::followed, &navigation, &Navigation::showSource);
}

QWidget *PipelineView::graphPane()
{
    m_graphPanel->addWidget(m_graph);
    connect(m_graph, &GraphView::taskPicked, this, &PipelineView::pickDataset);
    connect(&m_graph->graph(), &GraphScene::layoutFinished, m_graph, &GraphView::fit);
    return headedPane({m_summary, m_datasetLink}, m_graphPanel);
}

void PipelineView::setUpEvents()
{
    m_levels->addItem(tr("All levels"), QStringList());
    m_levels->addItem(tr("Warnings and errors"), QStringList{u"WARN"_s, u"ERROR"_s});
    m_levels->addItem(tr("Errors"), QStringList{u"ERROR"_s});
    m_table->setModel(m_events);
    keepEndInView(m_table);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setColumnWidth(0, fontMetrics().horizontalAdvance(u"00:00:00"_s) + 16);
    m_table->setColumnWidth(1, fontMetrics().horizontalAdvance(eventLook(u"WARN"_s).word) + 38);
    const auto sourceOfRow = [this](const QModelIndex &index) {
        return sourceOf(placeOfEvent(m_events->eventAt(index.row())));
    };
    connect(m_levels, &QComboBox::currentIndexChanged, this, &PipelineView::presentEvents);
    connect(m_events, &EventsModel::modelReset, this, [this] { m_eventLink->setLocation({}); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [=, this](const QModelIndex &index) { m_eventLink->setLocation(sourceOfRow(index)); });
    connect(m_table, &QTableView::activated, this,
            [=, this](const QModelIndex &index) { m_navigation.showSource(sourceOfRow(index)); });
}

void PipelineView::present(const PipelineUpdate &update)
{
    const bool sameDatasets = update.datasets == m_update.datasets && update.state == m_update.state;
    if (update.id != m_update.id)
        m_picked.clear();
    const bool isAnother = std::exchange(m_update, update).id != update.id;
    if (isAnother || !sameDatasets)
        presentDatasets();
    presentEvents();
}

void PipelineView::pickDataset(const QString &shortName)
{
    m_picked = m_update.shortNames().key(shortName);
    m_graph->setCurrentTask(shortName);
    presentDatasets();
    presentEvents();
}

void PipelineView::presentDatasets()
{
    const QHash<QString, QString> shortNames = m_update.shortNames();
    presentDatasetGraph(m_graph->graph(), m_update, shortNames.value(m_picked));
    if (m_update.datasets.isEmpty())
        m_graphPanel->showHint(tr("The datasets appear here once the pipeline's sources have been read."));
    else
        m_graphPanel->setCurrentWidget(m_graph);
    const QString all = joinWithDots({tr("%n dataset(s)", nullptr, int(m_update.datasets.size())),
                                      m_update.state.toLower().replace(u'_', u' '),
                                      m_update.fullRefresh ? tr("full refresh") : QString()});
    m_summary->setText(m_picked.isEmpty() ? all : m_picked);
    m_datasetLink->setLocation(sourceOf(m_update.datasets.value(m_picked).place));
    presentExpectations(shortNames);
}

void PipelineView::presentExpectations(const QHash<QString, QString> &shortNames)
{
    QList<BarChart::Bar> bars;
    QStringList lines;
    for (const auto &[name, dataset] : std::as_const(m_update.datasets).asKeyValueRange()) {
        for (const auto &[rule, count] : dataset.expectations.asKeyValueRange()) {
            if (!m_picked.isEmpty() && name != m_picked)
                continue;
            bars.append({joinWithDots({tr("%L1 failed").arg(count.failed), rule}),
                         {double(count.passed), double(count.failed)}});
            lines.append(joinWithDots(
                {shortNames[name], rule, tr("%L1 passed, %L2 failed").arg(count.passed).arg(count.failed)}));
        }
    }
    std::ranges::stable_sort(bars, std::greater(), [](const BarChart::Bar &bar) { return bar.parts.last(); });
    m_chart->setBars(bars);
    m_chart->setToolTip(plainToolTip(lines.join(u'\n')));
    const auto broken = std::ranges::count_if(bars, [](const BarChart::Bar &bar) { return bar.parts.last() > 0; });
    const int tab = m_tabs->indexOf(m_chart);
    m_tabs->setTabText(tab, tr("Expectations %1").arg(bars.size()));
    m_tabs->setTabIcon(tab, broken > 0 ? icon(u"warning"_s, Tone::Caution) : icon(u"success"_s, Tone::Good));
    m_tabs->setTabVisible(tab, !bars.isEmpty());
}

void PipelineView::presentEvents()
{
    m_events->present(m_update, {m_levels->currentData().toStringList(), m_picked});
}

SourceLocation PipelineView::sourceOf(const CodePlace &place) const
{
    return m_shown.plan().bundle.locateInFile(place.path, place.line);
}

} // namespace flowbench::ui
