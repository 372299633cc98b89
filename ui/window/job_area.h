#pragma once

#include <QWidget>

class QTabWidget;

namespace flowbench::ui {

class Banner;
class CoveragePanel;
class GraphPanel;
class HistoryPanel;
class LineagePanel;
class TriggerPanel;
class Workbench;

/// The middle of the window: the views of the job, under a banner when the bundle has errors.
class JobArea : public QWidget {
    Q_OBJECT

public:
    explicit JobArea(Workbench &bench);

    [[nodiscard]] GraphPanel &graph() const { return *m_graph; }
    [[nodiscard]] HistoryPanel &history() const { return *m_history; }
    void showHistory();
    void showLineage();
    void showTriggers();
    [[nodiscard]] TriggerPanel &triggers() const { return *m_triggers; }
    [[nodiscard]] CoveragePanel &coverage() const { return *m_coverage; }
    [[nodiscard]] QTabWidget &tabs() const { return *m_tabs; }

private:
    void refreshBanner();

    Workbench &m_bench;
    Banner *m_banner;
    QTabWidget *m_tabs;
    GraphPanel *m_graph;
    HistoryPanel *m_history;
    LineagePanel *m_lineage;
    CoveragePanel *m_coverage;
    TriggerPanel *m_triggers;
};

} // namespace flowbench::ui
