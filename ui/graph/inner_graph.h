#pragma once

#include "core/model/jobs/job.h"
#include "core/results/record/run_record.h"
#include "ui/common/widgets.h"

namespace flowbench::ui {

class GraphView;
class Selection;
class ShownRun;

/// The graph of a child job or a pipeline, opened in the place of the job's own. It edits nothing.
class InnerGraph : public QWidget {
    Q_OBJECT

public:
    InnerGraph(Selection &selection, ShownRun &shown);

    /// Whether the selected task, here or in the job's own graph, has a graph inside.
    [[nodiscard]] bool canOpenSelected() const;
    void openSelected();
    void goUp();
    [[nodiscard]] bool isOpen() const { return !m_path.isEmpty(); }
    /// Rather than a hint.
    [[nodiscard]] bool showsGraph() const;
    [[nodiscard]] GraphView &view() const { return *m_view; }
    /// Closes as far as the selection has left it.
    void refresh();

signals:
    void moved();

private:
    /// The job at that depth of the selection; the plan's own for 0.
    [[nodiscard]] Job jobAt(qsizetype depth) const;
    void presentJob(const Job &job, const RunRecord *run);

    Selection &m_selection;
    ShownRun &m_shown;
    GraphView *m_view;
    Panel *m_panel;
    TextLabel *m_trail;
    QStringList m_path; ///< The tasks that have been opened, as the selection has them.
    QString m_dataset;
};

} // namespace flowbench::ui
