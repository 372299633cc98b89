#include "ui/window/menus.h"

#include "ui/common/icons.h"
#include "ui/state/expecting.h"
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"
#include "ui/graph/graph_panel.h"
#include "ui/testing/coverage_panel.h"
#include "ui/testing/export_dialog.h"
#include "ui/testing/save_test_dialog.h"
#include "ui/window/file_commands.h"
#include "ui/window/job_area.h"

#include <QMainWindow>
#include <QMenuBar>

namespace flowbench::ui {

void Menus::addTestMenu()
{
    Workbench &bench = m_parts.bench;
    QMenu *menu = m_parts.window.menuBar()->addMenu(tr("&Test"));
    QAction *expect = addExpectAction(*menu, bench, u"expectStateAction"_s, tr("&Expect This State"), [&bench] {
        const JsonPath task = recordPathOf(bench, bench.selection().mid(0, 1));
        QList<JsonPath> paths;
        for (const QString &field :
             task.isEmpty() ? QStringList{u"result"_s} : QStringList{u"state"_s, u"outcome"_s, u"alert_state"_s})
            paths.append(task + JsonPath{field});
        expectAt(bench, paths);
    });
    menu->setContextMenuPolicy(Qt::DefaultContextMenu);
    expect->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    m_parts.jobArea.graph().addToContextMenu(expect);

    m_saveTest = add(menu, u"saveTestAction"_s, tr("&Save as Test…"), Qt::CTRL | Qt::Key_T, Needs::Nothing, [this] {
        auto *dialog = new SaveTestDialog(m_parts.bench, m_dialogWork, &m_parts.window);
        connect(dialog, &QDialog::accepted, this, [this] { m_parts.files.save(); }, Qt::QueuedConnection);
        dialog->open();
    });
    m_saveTest->setIcon(icon(u"pin"_s));
    m_saveTest->setIconText(tr("Save as test"));
    m_conditions.append({m_saveTest, [&bench] {
                             return !bench.keptRun() && !bench.runs().isRunning() && bench.isRecordCurrent()
                                    && !bench.document().fault()
                                    && bench.wholeRecord()->latest().result != State::Skipped;
                         }});
    const QString reason = tr("Local only: it runs the job once more, to see what varies");
    keepLocal(menu, {m_saveTest}, reason);
    connect(&bench.choice(), &WorkspaceChoice::chosenChanged, this, [this, reason, usual = m_saveTest->toolTip()] {
        m_saveTest->setToolTip(m_parts.bench.isRemote() ? reason : usual);
    });
    m_export = add(menu, u"exportAction"_s, tr("E&xport…"), Qt::CTRL | Qt::SHIFT | Qt::Key_X, Needs::Nothing,
                   [this] { (new ExportDialog(m_parts.bench, m_dialogWork, &m_parts.window))->open(); });
    m_conditions.append({m_export, [&bench] {
                             return !bench.keptRun() && !bench.plan().job.settings().isEmpty()
                                    && !bench.document().fault();
                         }});
    menu->addSeparator();
    add(menu, u"coverageAction"_s, tr("Show &Coverage"), {}, Needs::Bundle,
        [this] { m_parts.jobArea.tabs().setCurrentWidget(&m_parts.jobArea.coverage()); });
    menu->addAction(m_parts.jobArea.coverage().measureAction());
    menu->addAction(m_parts.jobArea.coverage().writeAction());
    keepLocal(menu, {m_parts.jobArea.coverage().measureAction()}, tr("Local only: Databricks measures no coverage"));
    menu->addSeparator();
    add(menu, u"lineageAction"_s, tr("Show &Lineage"), Qt::CTRL | Qt::Key_L, Needs::Job,
        [this] { m_parts.jobArea.showLineage(); });
}

} // namespace flowbench::ui
