#pragma once

#include "core/results/record/run_record.h"
#include "ui/common/widgets.h"

#include <QSplitter>

class QComboBox;
class QTabWidget;

namespace flowbench::ui {

class BarChart;
class EventsModel;
class GraphView;
class ExpectationEditor;
class Navigation;
class ShownRun;

/// A pipeline's update: its datasets as a graph, its expectations and its events. Picking a dataset narrows the rest.
class PipelineView : public QSplitter {
    Q_OBJECT

public:
    /// `path` returns the path of the shown update in the run record.
    PipelineView(Navigation &navigation, ShownRun &shown, ExpectationEditor &expectations,
                 const std::function<JsonPath()> &path);

    void present(const PipelineUpdate &update);

private:
    [[nodiscard]] QWidget *graphPane();
    void setUpEvents();
    void pickDataset(const QString &shortName);
    void presentDatasets();
    void presentExpectations(const QHash<QString, QString> &shortNames);
    void presentEvents();
    [[nodiscard]] SourceLocation sourceOf(const CodePlace &place) const;

    Navigation &m_navigation;
    ShownRun &m_shown;
    ExpectationEditor &m_expectations;
    PipelineUpdate m_update;
    QString m_picked; ///< A dataset's full name.
    GraphView *m_graph;
    ui::Panel *m_graphPanel;
    TextLabel *m_summary;
    SourceLink *m_datasetLink;
    QTabWidget *m_tabs;
    BarChart *m_chart;
    QComboBox *m_levels;
    SourceLink *m_eventLink;
    QTableView *m_table;
    EventsModel *m_events;
};

} // namespace flowbench::ui
