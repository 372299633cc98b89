#include "ui/history/history_actions.h"

#include "core/results/history/run_archive.h"
#include "ui/common/dialogs.h"
#include "ui/history/history_model.h"
#include "ui/state/navigation.h"
#include "ui/state/shown_run.h"

#include <QDir>
#include <QTableView>

namespace flowbench::ui {

HistoryActions::HistoryActions(Navigation &navigation, ShownRun &shown, QTableView &table, HistoryModel &model)
    : QObject(&table), m_navigation(navigation), m_shown(shown), m_table(table), m_model(model)
{
    constexpr qsizetype any = std::numeric_limits<qsizetype>::max();
    const auto edit = [this](int column) { m_table.edit(m_table.selectionModel()->selectedRows(column).first()); };
    add(u"openRunAction"_s, tr("&Open"), 1, 1, [this] { m_shown.showKeptRun(selected().first().id); });
    add(u"compareRunsAction"_s, tr("&Compare"), 2, 2,
        [this] { emit m_navigation.comparisonRequested(selected().last().id, selected().first().id); });
    add(u"pinRunAction"_s, tr("&Pin or Unpin"), 1, any, [this] { togglePins(); });
    add(u"nameRunAction"_s, tr("&Name"), 1, 1, [edit] { edit(HistoryModel::nameColumn); });
    add(u"noteRunAction"_s, tr("No&te"), 1, 1, [this, edit] { edit(m_model.noteColumn()); });
    add(u"exportRunAction"_s, tr("&Export…"), 1, 1, [this] { exportSelected(true); });
    add(u"exportRecordAction"_s, tr("Export &Without Data…"), 1, 1, [this] { exportSelected(false); });
    add(u"removeRunsAction"_s, tr("&Remove"), 1, any, [this] { removeSelected(); });
    connect(&table, &QTableView::activated, m_actions.first(), &QAction::trigger);
    connect(&model, &HistoryModel::relabelled, this, [this](const RunSummary &run) { label({run}); });
}

void HistoryActions::add(const QString &objectName, const QString &text, qsizetype least, qsizetype most,
                         const std::function<void()> &perform)
{
    QAction *action = m_table.addAction(text, this, perform);
    action->setObjectName(objectName);
    action->setEnabled(false);
    const auto refresh = [this, action, least, most] {
        qsizetype count = 0;
        for (const QItemSelectionRange &range : m_table.selectionModel()->selection())
            count += range.height();
        action->setEnabled(count >= least && count <= most);
    };
    connect(m_table.selectionModel(), &QItemSelectionModel::selectionChanged, action, refresh);
    connect(&m_model, &HistoryModel::modelReset, action, refresh);
    m_actions.append(action);
}

QList<RunSummary> HistoryActions::selected() const
{
    QModelIndexList rows = m_table.selectionModel()->selectedRows();
    std::ranges::sort(rows, {}, &QModelIndex::row);
    QList<RunSummary> runs;
    for (const QModelIndex &index : std::as_const(rows))
        runs.append(m_model.runs()[index.row()]);
    return runs;
}

void HistoryActions::change(const QString &failure, const std::function<Result<>(History &)> &work)
{
    inBackground(
        this,
        [work](const std::stop_token &) {
            return History::open().and_then([&](History history) { return work(history); });
        },
        [this, failure](const Result<> &done) {
            if (!done)
                reportFailure(m_table.window(), failure, done.error());
        });
}

void HistoryActions::label(const QList<RunSummary> &runs)
{
    change(tr("The change was not saved."), [runs](History &history) -> Result<> {
        for (const RunSummary &run : runs)
            TRY(history.label(run.id, run.labels));
        return {};
    });
}

void HistoryActions::togglePins()
{
    QList<RunSummary> runs = selected();
    const bool pins = !runs.first().labels.isPinned;
    for (RunSummary &run : runs)
        run.labels.isPinned = pins;
    label(runs);
}

void HistoryActions::exportSelected(bool withData)
{
    const RunSummary run = selected().first();
    const QString file = askForSavePath(m_table.window(), tr("Export the run"),
                                        QDir::home().filePath(run.job + u'-' + run.id + archiveSuffix.toString()),
                                        tr("Runs (*.flowbench.tgz)"), archiveSuffix.sliced(1).toString());
    if (!file.isEmpty())
        change(tr("The run was not exported."),
               [=](History &history) { return exportRun(history, run.id, file, withData); });
}

void HistoryActions::removeSelected()
{
    QStringList ids;
    for (const RunSummary &run : selected())
        ids.append(run.id);
    const QString question = tr("Remove %n run(s), with the data? This cannot be undone.", nullptr, int(ids.size()));
    if (ask(m_table.window(), QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::Cancel)
        != QMessageBox::Yes)
        return;
    if (m_shown.keptRun() && ids.contains(m_shown.keptRun()->record.id))
        m_shown.close();
    change(tr("The runs were not removed."), [ids](History &history) { return history.remove(ids); });
}

} // namespace flowbench::ui
