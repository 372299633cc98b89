#include "ui/inspector/inspector.h"

#include "ui/common/icons.h"
#include "ui/documents/scenario_edits.h"
#include "ui/documents/workbench.h"
#include "ui/inspector/form_view.h"

#include <QBoxLayout>
#include <QTabBar>
#include <QTabWidget>

namespace flowbench::ui {

Inspector::Inspector(Workbench &bench)
    : m_bench(bench), m_tabs(named(new QTabWidget, u"inspectorTabs"_s, tr("Inspector"))),
      m_task(new FormView(u"taskForm"_s, tr("Task"), bench)), m_job(new FormView(u"jobForm"_s, tr("Job"), bench)),
      m_changes(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide)),
      m_reset(new QAction(tr("Reset &All"), this))
{
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_task, tr("Task"));
    m_tabs->addTab(m_job, tr("Job"));
    m_tabs->setCurrentWidget(m_job);
    m_changes->setObjectName(u"changeCountLabel"_s);
    m_reset->setObjectName(u"resetAllAction"_s);
    m_reset->setIconText(tr("Reset all"));
    auto *resetButton = named(new QToolButton, u"resetAllButton"_s, tr("Reset all changes"));
    resetButton->setDefaultAction(m_reset);

    QBoxLayout *footer = row();
    footer->setContentsMargins(12, 5, 8, 5);
    footer->addWidget(m_changes, 1);
    footer->addWidget(resetButton);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_tabs);
    layout->addLayout(footer);

    connect(m_reset, &QAction::triggered, this, [this] { m_bench.document().edit(tr("Reset all"), resetChanges); });
    connect(&bench, &Workbench::planChanged, this, &Inspector::refresh);
    connect(&bench, &Workbench::selectionChanged, this, [this] {
        refresh();
        m_tabs->setCurrentWidget(m_bench.selectedTask() ? m_task : m_job);
    });
    // Queued, since the window may only now be showing its panels.
    connect(&bench, &Workbench::bundleOpened, this, &Inspector::askForMissingValues, Qt::QueuedConnection);
    connect(&bench, &Workbench::runRefused, this, &Inspector::askForMissingValues);
    refresh();
}

void Inspector::refresh()
{
    const JobPlan &plan = m_bench.plan();
    const Task *task = m_bench.selectedTask();
    m_task->present(task ? taskForm(plan, *task) : Form(), tr("Select a task in the graph to change it."));
    const Form job = jobForm(plan);
    m_job->present(job, tr("A job's parameters, trigger values and variables appear here."));
    m_jobHasErrors = std::ranges::any_of(job, [](const Field &field) { return hasErrors(field.problems); });
    m_tabs->setTabIcon(m_tabs->indexOf(m_job), m_jobHasErrors ? icon(u"failed"_s, Tone::Bad) : QIcon());

    const int count = changeCount(plan.scenario);
    m_changes->setText(count == 0 ? tr("No changes") : tr("%n change(s)", nullptr, count));
    m_changes->setTone(count == 0 ? Tone::Muted : Tone::Caution);
    m_reset->setEnabled(count > 0);
}

void Inspector::askForMissingValues()
{
    if (!m_jobHasErrors)
        return;
    m_tabs->setCurrentWidget(m_job);
    m_job->focusFirstProblem();
}

} // namespace flowbench::ui
