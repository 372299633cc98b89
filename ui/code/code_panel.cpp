#include "ui/code/code_panel.h"

#include "ui/code/code_view.h"
#include "ui/documents/workbench.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QScrollBar>

namespace flowbench::ui {

CodePanel::CodePanel(Workbench &bench)
    : m_bench(bench), m_page(new QWidget), m_fileName(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide)),
      m_view(named(new CodeView, u"codeView"_s, tr("Code")))
{
    setObjectName(u"codePanel"_s);
    m_fileName->setObjectName(u"codeFileLabel"_s);
    m_fileName->setContentsMargins(10, 5, 10, 5);
    QBoxLayout *layout = column(m_page);
    layout->addWidget(m_fileName);
    layout->addWidget(m_view);
    addWidget(m_page);

    connect(&bench, &Workbench::selectionChanged, this, &CodePanel::followSelection);
    connect(&bench.document(), &ScenarioDocument::replaced, this, &CodePanel::followSelection);
    connect(&bench, &Workbench::bundleChanged, this, &CodePanel::load);
    connect(&m_file, &QFileSystemWatcher::fileChanged, this, &CodePanel::load);
    connect(&bench, &Workbench::sourceRequested, this, [this](const SourceLocation &location) {
        m_linked = location;
        m_view->markLine(0);
        load();
    });
    connect(&bench, &Workbench::resultsChanged, this, [this] {
        const TaskRecord *part = m_bench.selectedPart();
        const auto failure =
            part && part->error ? SourceLocation{part->error->file, part->error->line} : SourceLocation();
        if (std::exchange(m_failure, failure) != failure)
            load();
    });
    load();
}

void CodePanel::followSelection()
{
    m_linked.reset();
    load();
}

void CodePanel::load()
{
    if (!m_linked && m_bench.plan().job.settings().isEmpty()) {
        m_reading.abandon();
        return showHint(tr("The code of the selected task appears here."));
    }
    const auto read = [plan = m_bench.plan(), key = m_bench.selection().value(0),
                       chosen = m_linked.value_or(m_failure)](const std::stop_token &) {
        return readSource(plan.bundle, chosen.file.isEmpty() ? sourceOf(plan, plan.job.taskForKey(key)) : chosen);
    };
    m_reading.start(read, [this](const Result<SourceText> &source) {
        if (source)
            present(*source);
        else
            showHint(source.error().message);
    });
}

void CodePanel::present(const SourceText &source)
{
    const SourceLocation &location = source.location;
    const bool samePlace = m_fileName->text() == location.file && m_view->markedLine() == location.line;
    const int scrolled = m_view->verticalScrollBar()->value();
    const bool sameText = m_view->toPlainText() == source.text;
    m_fileName->setText(location.file);
    m_view->setCode(source.text, QFileInfo(location.file).suffix());
    if (!samePlace || !sameText)
        m_view->markLine(location.line, location == m_failure ? Tone::Bad : Tone::Accent);
    if (samePlace)
        m_view->verticalScrollBar()->setValue(scrolled);
    setCurrentWidget(m_page);

    if (!m_file.files().isEmpty())
        m_file.removePaths(m_file.files());
    m_file.addPath(source.path);
}

} // namespace flowbench::ui
