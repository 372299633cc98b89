#include "ui/graph/graph_panel.h"

#include "ui/common/icons.h"
#include "ui/documents/workbench.h"
#include "ui/graph/graph_view.h"
#include "ui/graph/task_actions.h"

#include <QBoxLayout>
#include <QMenu>

namespace flowbench::ui {

GraphPanel::GraphPanel(Workbench &bench)
    : m_bench(bench), m_view(named(new GraphView, u"graphView"_s, tr("Job graph"))),
      m_taskActions((new TaskActions(bench, *m_view))->actions())
{
    setObjectName(u"graphPanel"_s);
    addWidget(m_view);
    setFocusProxy(m_view);
    addZoomControls();
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_view, &GraphView::taskPicked, this,
            [this](const QString &key) { m_bench.select(key.isEmpty() ? QStringList() : QStringList{key}); });
    connect(&m_view->graph(), &GraphScene::layoutFinished, this, [this] {
        refresh();
        m_view->fit();
    });
    connect(&bench, &Workbench::selectionChanged, this,
            [this] { m_view->setCurrentTask(m_bench.selection().value(0)); });
    connect(&bench, &Workbench::resultsChanged, this, &GraphPanel::refresh);
    // Running tasks count their seconds between the workspace's reports.
    m_clock.setInterval(500);
    connect(&m_clock, &QTimer::timeout, this, &GraphPanel::refresh);
    refresh();
}

void GraphPanel::addToContextMenu(QAction *action)
{
    m_view->insertAction(m_taskActions.first(), action);
}

QAction *GraphPanel::addGraphAction(const QString &objectName, const QString &text, const QList<QKeySequence> &keys)
{
    QAction *action = m_view->addAction(text);
    action->setObjectName(objectName);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
}

void GraphPanel::addZoomControls()
{
    QBoxLayout *buttons = row(m_view, 3);
    buttons->setContentsMargins(8, 8, 8, 8);
    buttons->setAlignment(Qt::AlignBottom | Qt::AlignRight);
    const auto add = [&](const QString &name, const QString &text, const QString &iconName,
                         const QList<QKeySequence> &keys, void (GraphView::*slot)()) {
        QAction *action = addGraphAction(name + u"Action"_s, text, keys);
        action->setShortcutContext(Qt::WindowShortcut);
        action->setIcon(icon(iconName, Tone::Muted));
        connect(action, &QAction::triggered, m_view, slot);
        auto *button = named(new QToolButton, name + u"Button"_s, action->iconText());
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        buttons->addWidget(button);
        m_zoomActions.append(action);
    };
    m_view->addAction(QString())->setSeparator(true);
    add(u"zoomIn"_s, tr("Zoom &In"), u"plus"_s, {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        &GraphView::zoomIn);
    add(u"zoomOut"_s, tr("Zoom &Out"), u"minus"_s, {Qt::CTRL | Qt::Key_Minus}, &GraphView::zoomOut);
    add(u"fit"_s, tr("&Fit Graph"), u"fit"_s, {Qt::CTRL | Qt::Key_0}, &GraphView::fit);
}

void GraphPanel::refresh()
{
    const JobPlan &plan = m_bench.plan();
    GraphScene &graph = m_view->graph();
    const auto faces = [this, plan, run = m_bench.isRecordCurrent() ? std::optional(*m_bench.record()) : std::nullopt](
                           const Task &task) {
        NodeFace face = faceOf(task, plan, run ? &*run : nullptr);
        if (m_bench.debugger().isStoppedIn(task.key))
            face.status = {tr("Paused"), u"paused"_s, Tone::Caution};
        return face;
    };
    graph.present(plan.job, faces, m_bench.selection().value(0));
    const TaskNode *node = graph.nodeForKey(m_bench.selection().value(0));
    m_view->setAccessibleDescription(node ? node->face().toolTip : tr("The arrow keys move between tasks."));
    if (m_bench.showsProgress())
        m_clock.start();
    else
        m_clock.stop();

    if (plan.bundle.root.isEmpty() && !m_bench.clientRun())
        showHint(tr("Open a bundle, or a run under History."));
    else if (plan.bundle.jobKeys().isEmpty() && plan.job.settings().isEmpty())
        showHint(tr("This bundle has no job to show. Jobs under resources.jobs appear here."));
    else if (plan.job.settings().isEmpty())
        showHint(tr("Choose a job from the list to see its graph."));
    else if (plan.job.tasks().isEmpty())
        showHint(tr("This job has no tasks."));
    else if (graph.layoutError())
        showHint(graph.layoutError()->message);
    else
        setCurrentWidget(m_view);
}

} // namespace flowbench::ui
