#pragma once

#include "core/results/exports/test_result.h"
#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

class GraphView;
class TablePanel;
class Workbench;

/// Runs all of the bundle's saved scenarios, and shows what none of them reaches.
class CoveragePanel : public QWidget {
    Q_OBJECT

public:
    explicit CoveragePanel(Workbench &bench);

    [[nodiscard]] QAction *measureAction() const { return m_measure; }
    [[nodiscard]] QAction *writeAction() const { return m_write; }

private:
    [[nodiscard]] QWidget *createViews();
    void measure();
    void writeMissing();
    void adopt(const QList<TestResult> &tests);
    void presentTables();
    void presentGraph(const QString &job);
    void refreshActions();

    Workbench &m_bench;
    QList<TestResult> m_tests;
    Coverage m_coverage;
    bool m_areGapsWritten = false;
    QAction *m_measure;
    QAction *m_write;
    TextLabel *m_summary;
    Panel *m_body;
    GraphView *m_graph;
    TablePanel *m_gaps;
    TablePanel *m_files;
    TablePanel *m_scenarios;
    QWidget *m_views;
    LatestWork m_work;
};

} // namespace flowbench::ui
