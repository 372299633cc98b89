#include "ui/code/code_panel.h"

#include "ui/code/code_view.h"
#include "ui/code/file_finder.h"
#include "ui/code/highlighter.h"
#include "ui/debug/debug_pane.h"
#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QScrollBar>
#include <QSplitter>

namespace flowbench::ui {

CodePanel::CodePanel(Workbench &bench)
    : m_bench(bench), m_page(new QWidget), m_fileName(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide)),
      m_view(named(new CodeView, u"codeView"_s, tr("Code"))), m_debug(new DebugPane(bench.debugger())),
      m_toggle(new QAction(tr("Toggle &Breakpoint"), this)), m_edit(new QAction(tr("Open in My &Editor"), this))
{
    setObjectName(u"codePanel"_s);
    m_fileName->setObjectName(u"codeFileLabel"_s);
    m_fileName->setContentsMargins(10, 5, 10, 5);
    QBoxLayout *layout = column(m_page);
    QBoxLayout *heading = row();
    heading->addWidget(m_fileName, 1);
    auto *finder = new FileFinder(bench.navigation(), bench.shown());
    heading->addWidget(finder, 1);
    m_edit->setObjectName(u"openInEditorAction"_s);
    m_edit->setIconText(tr("Open in my editor"));
    m_edit->setShortcut(Qt::Key_F4);
    connect(m_edit, &QAction::triggered, this, &CodePanel::openInEditor);
    auto *edit = named(new QToolButton, u"openInEditorButton"_s, m_edit->iconText());
    edit->setDefaultAction(m_edit);
    edit->setAutoRaise(true);
    heading->addWidget(edit);
    layout->addLayout(heading);
    layout->addWidget(m_view);
    if (const QString advice = highlighterAdvice(); !advice.isEmpty()) {
        auto *label = new TextLabel(advice, Tone::Muted);
        label->setObjectName(u"highlighterAdvice"_s);
        label->setContentsMargins(m_fileName->contentsMargins());
        layout->addWidget(label);
    }
    auto *split = new QSplitter;
    split->setChildrenCollapsible(false);
    split->addWidget(m_page);
    split->addWidget(m_debug);
    split->setSizes({1000, 1000});
    m_debug->hide();
    addWidget(split);
    m_toggle->setObjectName(u"toggleBreakpointAction"_s);
    m_toggle->setShortcut(Qt::Key_F9);
    showBreakpoints();

    connect(m_toggle, &QAction::triggered, this,
            [this] { m_bench.debugger().toggleBreakpoint(m_pythonPath, m_view->textCursor().blockNumber() + 1); });
    connect(&bench.debugger(), &Debugger::breakpointsChanged, this, &CodePanel::showBreakpoints);
    connect(&bench.choice(), &WorkspaceChoice::chosenChanged, this, &CodePanel::showBreakpoints);

    connect(&bench.debugger(), &Debugger::stopChanged, this, [this] {
        if (m_bench.debugger().stop())
            m_debug->show();
        else
            m_view->markLine(0);
    });
    connect(&bench.runs(), &RunController::finished, m_debug, &QWidget::hide);
    connect(&bench.shown(), &ShownRun::replaced, this, &CodePanel::followSelection);
    connect(&bench.shown(), &ShownRun::replaced, finder,
            [this, finder] { finder->setHidden(!m_bench.shown().hasScenario()); });

    connect(&bench.selection(), &Selection::changed, this, &CodePanel::followSelection);
    connect(&bench.document(), &ScenarioDocument::replaced, this, &CodePanel::followSelection);
    connect(&bench.openBundle(), &OpenBundle::changed, this, &CodePanel::load);
    connect(&m_file, &QFileSystemWatcher::fileChanged, this, &CodePanel::load);
    connect(&bench.navigation(), &Navigation::sourceRequested, this, [this](const SourceLocation &location) {
        m_linked = location;
        m_view->markLine(0);
        load();
    });
    connect(&bench.shown(), &ShownRun::changed, this, [this] {
        const TaskRecord *part = m_bench.shown().selectedPart();
        const auto failure =
            part && part->error ? SourceLocation{part->error->file, part->error->line} : SourceLocation();
        if (std::exchange(m_failure, failure) != failure)
            load();
    });
    load();
}

QList<QAction *> CodePanel::debugActions() const
{
    return QList{m_toggle} + m_debug->stepActions();
}

void CodePanel::showBreakpoints()
{
    const std::function toggle = [this](int line) { m_bench.debugger().toggleBreakpoint(m_pythonPath, line); };
    const bool canStop = !m_pythonPath.isEmpty() && !m_bench.choice().isRemote();
    m_view->setBreakpoints(m_bench.debugger().breakpointsIn(m_pythonPath), canStop ? toggle : nullptr);
    m_toggle->setEnabled(canStop);
}

void CodePanel::showNothing(const QString &hint)
{
    showHint(hint);
    m_edit->setEnabled(false);
}

void CodePanel::openInEditor()
{
    // The view moves its cursor to the marked line only once it is painted.
    const int line = m_view->isVisible() ? m_view->textCursor().blockNumber() + 1 : m_view->markedLine();
    // The lines of a notebook's cells, as they are shown, are not those of its JSON.
    emit m_bench.navigation().editorRequested({m_path, m_path.endsWith(u".ipynb") ? 0 : line});
}

void CodePanel::followSelection()
{
    m_linked.reset();
    load();
}

void CodePanel::load()
{
    if (!m_linked && m_bench.shown().plan().job.settings().isEmpty()) {
        m_reading.abandon();
        return showNothing(tr("The code of the selected task appears here."));
    }
    const auto read = [plan = m_bench.shown().plan(), key = m_bench.selection().path().value(0),
                       chosen = m_linked.value_or(m_failure), isClients = m_bench.shown().clientRun() != nullptr,
                       kept = m_bench.shown().keptRun() ? std::optional(*m_bench.shown().keptRun())
                                                        : std::nullopt](const std::stop_token &stop) {
        const Task *task = plan.job.taskForKey(key);
        if (isClients)
            return readClientSource(*kept, chosen, task, stop);
        return kept ? readKeptSource(*kept, chosen, task)
                    : readSource(plan.bundle, chosen.file.isEmpty() ? sourceOf(plan, task) : chosen);
    };
    m_reading.start(read, [this](const Result<SourceText> &source) {
        if (source)
            present(*source);
        else
            showNothing(source.error().message);
    });
}

void CodePanel::present(const SourceText &source)
{
    SourceLocation location = source.location;
    const QString path = QDir::cleanPath(source.path);
    const Debugger::Stop *stop = m_bench.debugger().stop();
    const bool isStop = stop && stop->frame().path == path;
    location.line = isStop ? stop->frame().line : location.line;
    const bool samePlace = m_fileName->text() == location.file && m_view->markedLine() == location.line;
    const int scrolled = m_view->verticalScrollBar()->value();
    const bool sameText = m_view->toPlainText() == source.text;
    m_fileName->setText(location.file);
    m_view->setCode(source.text, source.suffix.isEmpty() ? QFileInfo(location.file).suffix() : source.suffix);
    if (!samePlace || !sameText)
        m_view->markLine(location.line, isStop ? Tone::Caution : location == m_failure ? Tone::Bad : Tone::Accent);
    if (samePlace)
        m_view->verticalScrollBar()->setValue(scrolled);
    setCurrentWidget(m_page->parentWidget());
    m_path = path;
    m_edit->setEnabled(!path.isEmpty());
    m_pythonPath = path.endsWith(u".py") || path.endsWith(u".ipynb") ? path : QString();
    showBreakpoints();

    if (!m_file.files().isEmpty())
        m_file.removePaths(m_file.files());
    if (!source.path.isEmpty())
        m_file.addPath(source.path);
}

} // namespace flowbench::ui
