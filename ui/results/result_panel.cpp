#include "ui/results/result_panel.h"

#include "ui/documents/workbench.h"
#include "ui/results/record_text.h"
#include "ui/results/table_panel.h"
#include "ui/results/task_result_view.h"

#include <QBoxLayout>
#include <QLocale>

namespace flowbench::ui {
namespace {

QList<TextRow> mismatchRows(const RunRecord &run)
{
    QList<TextRow> rows;
    for (const Mismatch &failure : run.failures) {
        rows.append({{failure.path, valueText(failure.expected), valueText(failure.actual)},
                     problemLook(Diagnostic::Level::Error)});
    }
    return rows;
}

QList<TextRow> tableRows(const RunRecord &run)
{
    QList<TextRow> rows;
    for (const auto &[name, table] : run.tables.asKeyValueRange()) {
        QStringList columns;
        for (const auto &[columnName, type] : table.columns)
            columns.append(columnName + u' ' + type);
        rows.append({{name, QLocale().toString(table.count), columns.join(u", ")}, {{}, u"database"_s}});
    }
    return rows;
}

} // namespace

ResultPanel::ResultPanel(Workbench &bench)
    : m_bench(bench), m_task(new TaskResultView(bench, 1)), m_run(new QWidget), m_verdict(new Banner(u"runBanner"_s)),
      m_mismatches(new TablePanel(u"expectations"_s, tr("Failed expectations"),
                                  {tr("Failed expectation"), tr("Expected"), tr("Actual")})),
      m_tables(new TablePanel(u"tables"_s, tr("Tables"), {tr("Table"), tr("Rows"), tr("Columns")}))
{
    setObjectName(u"resultPanel"_s);
    QBoxLayout *lists = row(nullptr, 12);
    lists->addWidget(m_mismatches);
    lists->addWidget(m_tables);
    QBoxLayout *layout = column(m_run);
    layout->addWidget(m_verdict);
    layout->addLayout(lists, 1);
    addWidget(m_task);
    addWidget(m_run);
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
    } else if (runs.scenario().job != m_bench.plan().scenario.job || (!runs.error() && !runs.isRunning())) {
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
    Look heading = verdictOf(run);
    heading.word = dotted({run.name, heading.word, ended ? durationText(run.durationMs) : QString()});
    QStringList notes{run.machineFault, run.message};
    if (!run.assumed.isEmpty())
        notes.append(tr("Assumed to exist: %1").arg(run.assumed.join(u", ")));
    notes.removeAll(QString());
    m_verdict->present(heading, notes.join(u'\n'));
    m_mismatches->present(mismatchRows(run), {});
    m_mismatches->setHidden(run.failures.isEmpty() || run.result == State::Canceled);
    m_tables->present(tableRows(run), ended
                                          ? tr("The run left no tables. Select a task to see its result.")
                                          : tr("Select a task to watch it. The run's tables appear here at its end."));
    setCurrentWidget(m_run);
}

void ResultPanel::presentError(const Error &error)
{
    if (error.kind == Error::Kind::Cancelled)
        return showHint(tr("The run was stopped before it began."));
    m_verdict->present({tr("Could not run"), u"failed"_s, Tone::Bad}, error.message.section(u'\n', 0, 0),
                       error.location);
    m_mismatches->hide();
    m_tables->showHint(error.message.section(u'\n', 1).right(1500));
    setCurrentWidget(m_run);
}

} // namespace flowbench::ui
