#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

class GraphView;
class Selection;
class ShownRun;

/// The read-only graph of a child job or a pipeline, shown in place of the job's own graph.
class InnerGraph : public QWidget {
    Q_OBJECT

public:
    InnerGraph(Selection &selection, ShownRun &shown);

    /// Whether the selected task, here or in the job's own graph, has a graph inside.
    [[nodiscard]] bool canOpenSelected() const;
    void openSelected();
    void goUp();
    [[nodiscard]] bool isOpen() const { return !m_path.isEmpty(); }
    /// Whether a graph is shown rather than a hint.
    [[nodiscard]] bool showsGraph() const;
    [[nodiscard]] GraphView &view() const { return *m_view; }
    /// Closes the levels that no longer contain the selection, and updates the graph.
    void refresh();

signals:
    void moved();

private:
    /// Returns the job at `depth` in the selection's path. Depth 0 is the plan's own job.
    [[nodiscard]] Job jobAt(qsizetype depth) const;
    void presentJob(const Job &job, const RunRecord *run);

    Selection &m_selection;
    ShownRun &m_shown;
    GraphView *m_view;
    Panel *m_panel;
    TextLabel *m_trail;
    QStringList m_path; ///< The keys of the opened tasks, which are a prefix of the selection's path.
    QString m_dataset;
};

} // namespace flowbench::ui
