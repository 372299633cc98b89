#pragma once

#include "ui/state/job_plan.h"
#include "ui/state/open_bundle.h"
#include "ui/state/workspace_choice.h"

namespace flowbench::ui {

/// Keeps the plan of the open scenario up to date with each edit, each reload and the chosen workspace.
class Planner : public QObject {
    Q_OBJECT

public:
    Planner(const OpenBundle &bundle, const ScenarioDocument &document, const WorkspaceChoice &choice);

    [[nodiscard]] const JobPlan &plan() const { return m_plan; }
    /// Returns the bundle's errors that keep the scenario from running.
    [[nodiscard]] const Diagnostics &blockingProblems() const { return m_blockingProblems; }
    void showStep(qsizetype step);

signals:
    void changed();

private:
    void replan();
    void reviewInBackground();

    const OpenBundle &m_bundle;
    const ScenarioDocument &m_document;
    JobPlan m_plan;
    Diagnostics m_blockingProblems;
    bool m_isReviewDue = false;
    LatestWork m_reviewing;
};

} // namespace flowbench::ui
