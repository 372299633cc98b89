#pragma once

#include "ui/common/widgets.h"

#include <QJsonArray>

namespace flowbench::ui {

class CodeView;
class GraphView;
class TextTableModel;
class Selection;
class ShownRun;

/// The run's tasks and tables as a graph, above its OpenLineage events. Picking a node narrows the events.
class LineagePanel : public Panel {
    Q_OBJECT

public:
    LineagePanel(Selection &selection, ShownRun &shown);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void presentEvents();

    Selection &m_selection;
    ShownRun &m_shown;
    GraphView *m_graph;
    QTableView *m_table;
    TextTableModel *m_rows;
    CodeView *m_json;
    QWidget *m_content;
    TextMap m_dataNames; ///< The full names of tables and paths, by node key.
    QString m_picked;
    QJsonArray m_shownEvents;
    QStringList m_shownFor; ///< The run id, step, node and event count that `m_shownEvents` was made for.
};

} // namespace flowbench::ui
