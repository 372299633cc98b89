#include "ui/results/result_panel.h"

#include "core/jobs/record_json.h"
#include "ui/documents/expecting.h"
#include "ui/documents/workbench.h"
#include "ui/results/record_text.h"
#include "ui/results/run_summary.h"
#include "ui/results/task_result_view.h"

#include <QBoxLayout>

namespace flowbench::ui {

ResultPanel::ResultPanel(Workbench &bench)
    : m_bench(bench), m_task(new TaskResultView(bench, 1)), m_run(new QWidget), m_verdict(new Banner(u"runBanner"_s)),
      m_summary(new RunSummary(bench))
{
    setObjectName(u"resultPanel"_s);
    QBoxLayout *layout = column(m_run);
    layout->addWidget(m_verdict);
    layout->addWidget(m_summary, 1);
    addWidget(m_task);
    addWidget(m_run);
    addExpectAction(*m_verdict, bench, u"expectResultAction"_s, tr("Expect This Result"),
                    [this] { expectAt(m_bench, {{u"result"_s}}); });
    connect(m_verdict, &Banner::linkFollowed, &bench, &Workbench::showSource);
}

void ResultPanel::refresh()
{
    const RunController &runs = m_bench.runs();
    if (const TaskRecord *task = m_bench.selectedRecord()) {
        m_task->present(m_bench.selection().first(), *task);
        setCurrentWidget(m_task);
    } else if (m_bench.record() && m_bench.selection().isEmpty()) {
        presentRun(*m_bench.record());
    } else if (!runs.scenario().runsTheSameAs(m_bench.plan().scenario) || (!runs.error() && !runs.isRunning())) {
        showHint(tr("Press Run. The selected task's rows, cells or iterations appear here as they arrive."));
    } else if (runs.isRunning()) {
        showHint(runs.activity().isEmpty() ? tr("Starting the run…") : runs.activity());
    } else {
        presentError(*runs.error());
    }
}

void ResultPanel::presentRun(const RunRecord &run)
{
    const bool ended = hasEnded(run.result);
    Look heading = verdictOf(run, !m_bench.clientRun());
    heading.word = dotted({run.name, heading.word, ended ? durationText(run.durationMs) : QString()});
    QStringList notes{run.machineFault, run.message};
    if (const QStringList reused = reusedTasks(run); !reused.isEmpty())
        notes.append(tr("Reused, not run again: %1").arg(oneLine(reused.join(u", "))));
    for (const RepairRound &round : run.repairs)
        notes.append(dotted({&round == &run.repairs.first() ? tr("Original") : tr("Repair"), round.keptRun,
                             stateLook(round.result).word, oneLine(round.tasks.join(u", "))}));
    if (!run.assumed.isEmpty())
        notes.append(tr("Assumed to exist: %1").arg(run.assumed.join(u", ")));
    notes.append(notificationsText(run));
    notes.removeAll(QString());
    m_verdict->present(heading, notes.join(u'\n'));
    m_summary->present(run);
    setCurrentWidget(m_run);
}

void ResultPanel::presentError(const Error &error)
{
    if (error.kind == Error::Kind::Cancelled)
        return showHint(tr("The run was stopped before it began."));
    m_verdict->present({tr("Could not run"), u"failed"_s, Tone::Bad}, error.message.section(u'\n', 0, 0),
                       error.location);
    m_summary->presentText(error.message.section(u'\n', 1).right(1500));
    setCurrentWidget(m_run);
}

} // namespace flowbench::ui
