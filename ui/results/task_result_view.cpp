#include "ui/results/task_result_view.h"

#include "ui/results/dbt_view.h"
#include "ui/results/error_actions.h"
#include "ui/results/log_view.h"
#include "ui/results/notebook_view.h"
#include "ui/results/pipeline_view.h"
#include "ui/results/record_text.h"
#include "ui/results/remote_wording.h"
#include "ui/results/rows_view.h"
#include "ui/state/expectation_editor.h"
#include "ui/state/run_parts.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>

namespace flowbench::ui {
namespace {

constexpr int stateColumn = 2;

QString loopProgress(const TaskRecord &task)
{
    return task.stats ? Tr::tr("%1 of %n iteration(s) succeeded", nullptr, task.stats->total).arg(task.stats->succeeded)
                      : QString();
}

QString hintFor(const TaskRecord &task, bool isRemote)
{
    if (task.outcome)
        return Tr::tr("The condition is %1.").arg(plainText(*task.outcome));
    if (wasSkipped(task.state))
        return Tr::tr("This task did not run.");
    if (isRemote)
        return remoteOutputHint(task);
    return hasEnded(task.state) ? Tr::tr("This task printed nothing.")
                                : Tr::tr("Its output appears here as it arrives.");
}

} // namespace

TaskResultView::TaskResultView(Workbench &bench, qsizetype depth)
    : m_bench(bench), m_depth(depth), m_banner(new Banner(u"taskBanner"_s)), m_errorActions(new ErrorActions(bench)),
      m_body(new Panel), m_note(new TextLabel(remoteCellsNote(), Tone::Muted)),
      m_rows(named(new RowsView, u"sqlRows"_s, tr("Query result"))),
      m_notebook(named(new NotebookView([this](RowsView &view, const QStringList &path) {
                           view.addExpectActions(m_bench, [this, path] { return recordPath() + path; });
                       }),
                       u"notebookView"_s, tr("Notebook cells"))),
      m_printed(named(new LogView, u"printedView"_s, tr("Output"))), m_split(new QSplitter),
      m_partsTable(tableView(u"partsTable"_s, tr("Iterations or child tasks"))),
      m_iterations(
          new TextTableModel({tr("No."), tr("Input"), tr("State"), tr("Time"), tr("Output")}, this, stateColumn)),
      m_childTasks(
          new TextTableModel({tr("Task"), tr("Type"), tr("State"), tr("Time"), tr("Output")}, this, stateColumn))
{
    setObjectName(u"taskResult%1"_s.arg(depth));
    m_partsTable->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_partsTable->setSelectionMode(QAbstractItemView::SingleSelection);
    m_partsTable->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_partsTable->horizontalHeader()->setMaximumSectionSize(260);
    m_partsTable->horizontalHeader()->setStretchLastSection(true);
    m_split->setChildrenCollapsible(false);
    m_split->addWidget(m_partsTable);
    for (QWidget *page : std::initializer_list<QWidget *>{m_rows, m_notebook, m_printed, m_split})
        m_body->addWidget(page);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_banner);
    layout->addWidget(m_errorActions);
    layout->addWidget(m_body, 1);
    m_note->setObjectName(u"remoteCellsNote"_s);
    m_note->setMargin(4);
    layout->addWidget(m_note);
    addExpectActions();
    connect(m_errorActions, &ErrorActions::foldChanged, &bench.shown(), &ShownRun::changed);
    connect(m_banner, &Banner::linkFollowed, &bench.navigation(), &Navigation::showSource);
}

JsonPath TaskResultView::recordPath() const
{
    return m_bench.expectations().recordPathOf(m_path);
}

void TaskResultView::addExpectActions()
{
    const auto expectFields = [this](const QStringList &fields) {
        QList<JsonPath> paths;
        for (const QString &field : fields)
            paths.append(recordPath() << field);
        m_bench.expectations().expectAt(paths);
    };
    m_bench.expectations().addAction(*m_banner, u"expectTaskAction"_s, tr("Expect All of This Task"),
                                     [this] { m_bench.expectations().expectAt({recordPath()}); });
    m_bench.expectations().addAction(*m_banner, u"expectOutputAction"_s, tr("Expect This State and Output"),
                                     [=] { expectFields({u"state"_s, u"outcome"_s, u"alert_state"_s, u"output"_s}); });
    m_bench.expectations().addAction(*m_partsTable, u"expectPartAction"_s, tr("Expect This Result"), [this] {
        if (const QString key = m_partKeys.value(m_partsTable->currentIndex().row()); !key.isEmpty())
            m_bench.expectations().expectAt({m_bench.expectations().recordPathOf(m_path + QStringList{key})});
    });
    m_rows->addExpectActions(m_bench, [this] { return recordPath() << u"sql"_s << u"rows"_s; });
}

void TaskResultView::present(const QString &name, const TaskRecord &task)
{
    const QStringList path = m_bench.selection().path().mid(0, m_depth);
    if (std::exchange(m_path, path) != path)
        m_notebook->setCells({});

    Appearance heading = stateLook(task.state);
    heading.word = joinWithDots({name, heading.word, elapsedText(task), loopProgress(task),
                                 task.awaitsOutputs ? tr("fetching its output…") : QString(),
                                 task.reusedFrom.isEmpty() ? QString() : tr("reused from %1").arg(task.reusedFrom)});
    m_banner->present(heading, summaryOf(task),
                      task.error ? SourceLocation{task.error->file, task.error->line} : SourceLocation());
    m_errorActions->present(task.error);
    presentBody(task);
    m_note->setVisible(m_bench.shown().isRemote() && m_body->currentWidget() == m_notebook);
}

void TaskResultView::presentBody(const TaskRecord &task)
{
    if (task.error && m_errorActions->isUnfolded()) {
        m_printed->setLog(task.error->details);
        m_body->setCurrentWidget(m_printed);
    } else if (task.child || !task.iterations.isEmpty()) {
        presentParts(task);
        m_body->setCurrentWidget(m_split);
    } else if (task.pipeline) {
        if (!m_pipeline)
            m_body->addWidget(m_pipeline =
                                  new PipelineView(m_bench.navigation(), m_bench.shown(), m_bench.expectations(),
                                                   [this] { return recordPath() << u"pipeline"_s; }));
        m_pipeline->present(*task.pipeline);
        m_body->setCurrentWidget(m_pipeline);
    } else if (task.dbt && !(task.dbt->nodes + task.dbt->others).isEmpty()) {
        if (!m_dbt)
            m_body->addWidget(m_dbt = new DbtView(m_bench, [this] { return recordPath() << u"dbt"_s; }));
        m_dbt->present(*task.dbt);
        m_body->setCurrentWidget(m_dbt);
    } else if (task.sql && !task.sql->table.columns.isEmpty()) {
        m_rows->setRows(task.sql->table);
        m_body->setCurrentWidget(m_rows);
    } else if (!task.cells.isEmpty()) {
        m_notebook->setCells(task.cells);
        m_body->setCurrentWidget(m_notebook);
    } else if (const QString logs = logsOf(task); !logs.isEmpty()) {
        m_printed->setLog(logs);
        m_body->setCurrentWidget(m_printed);
    } else {
        m_body->showHint(hintFor(task, m_bench.shown().isRemote()));
    }
}

void TaskResultView::presentParts(const TaskRecord &task)
{
    const QScopedValueRollback presenting(m_presenting, true);
    TextTableModel *model = task.child ? m_childTasks : m_iterations;
    if (m_partsTable->model() != model) {
        m_partsTable->setModel(model);
        connect(m_partsTable->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &TaskResultView::pickPart);
    }
    model->setRows(partRows(task));

    const QList<RunPart> parts = partsOf(task);
    m_partKeys.clear();
    for (const RunPart &part : parts)
        m_partKeys.append(part.key);
    const int chosen = int(m_partKeys.indexOf(m_bench.selection().path().value(m_depth)));
    if (chosen < 0) {
        m_partsTable->clearSelection();
        if (m_inner)
            m_inner->hide();
        return;
    }
    if (!m_partsTable->selectionModel()->isRowSelected(chosen))
        m_partsTable->setCurrentIndex(model->index(chosen, 0));
    if (!m_inner) {
        m_inner = new TaskResultView(m_bench, m_depth + 1);
        m_split->addWidget(m_inner);
        m_split->setSizes({2000, 3000});
    }
    m_inner->present(task.child ? parts[chosen].key : tr("Iteration %1").arg(chosen + 1), *parts[chosen].record);
    m_inner->show();
}

void TaskResultView::pickPart()
{
    if (m_presenting)
        return;
    const QModelIndexList picked = m_partsTable->selectionModel()->selectedRows();
    m_bench.selection().select(
        m_path + (picked.isEmpty() ? QStringList() : QStringList{m_partKeys.value(picked.first().row())}));
}

} // namespace flowbench::ui
