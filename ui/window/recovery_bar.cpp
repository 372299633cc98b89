#include "ui/window/recovery_bar.h"

#include "ui/common/banner.h"
#include "ui/common/widgets.h"
#include "ui/history/run_wording.h"
#include "ui/state/workbench.h"
#include "ui/window/file_commands.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace flowbench::ui {

RecoveryBar::RecoveryBar(Workbench &bench, FileCommands &files)
    : m_bench(bench), m_files(files), m_banner(new Banner(u"recoveryBanner"_s))
{
    setObjectName(u"recoveryBar"_s);
    auto *restoring = named(new QPushButton(tr("Restore")), u"restoreDraftButton"_s, tr("Restore the unsaved edits"));
    auto *discarding = named(new QPushButton(tr("Discard")), u"discardDraftButton"_s, tr("Discard the unsaved edits"));
    QBoxLayout *layout = row(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->addWidget(m_banner, 1);
    layout->addWidget(restoring);
    layout->addWidget(discarding);
    hide();

    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(500);
    connect(&m_debounceTimer, &QTimer::timeout, this, &RecoveryBar::keepDraft);
    // A keystroke does not restart the timer, so that a draft is saved during steady typing too.
    connect(&bench.document(), &ScenarioDocument::changed, this, [this] {
        if (!m_debounceTimer.isActive())
            m_debounceTimer.start();
    });
    connect(&bench.document(), &ScenarioDocument::replaced, this, &RecoveryBar::finishRestoring, Qt::QueuedConnection);
    connect(&bench, &Workbench::openFailed, this, [this] { m_awaitedPath.clear(); });
    connect(restoring, &QPushButton::clicked, this, &RecoveryBar::restore);
    connect(discarding, &QPushButton::clicked, this, &RecoveryBar::dropOffered);
    m_searching.start([](const std::stop_token &) { return lostDrafts(); },
                      [this](const QList<Draft> &drafts) {
                          m_lost = drafts;
                          offerNext();
                      });
}

void RecoveryBar::keepDraft()
{
    const ScenarioDocument &document = m_bench.document();
    if (m_bench.openBundle().hasEditsToLose())
        m_own.write({m_bench.openBundle().bundle().root, document.path(), document.scenario().job(), document.text()});
    else
        m_own.clear();
}

void RecoveryBar::offerNext()
{
    m_awaitedPath.clear();
    setVisible(!m_lost.isEmpty());
    if (m_lost.isEmpty())
        return;
    const Draft &draft = m_lost.first();
    m_banner->present(
        {tr("Edits were not saved when Flowbench last ended"), u"history"_s, Tone::Caution},
        joinWithDots({draft.path.isEmpty() ? tr("A new scenario for %1").arg(draft.job) : scenarioStem(draft.path),
                      draft.bundleRoot, timestampText(draft.written.toMSecsSinceEpoch())}));
}

void RecoveryBar::restore()
{
    if (!m_files.mayDropEdits())
        return;
    const Draft &draft = m_lost.first();
    m_awaitedPath = QFileInfo::exists(draft.path) ? draft.path : draft.bundleRoot;
    m_bench.open(m_awaitedPath);
}

void RecoveryBar::finishRestoring()
{
    const QString &path = m_bench.document().path();
    if (m_awaitedPath.isEmpty() || m_awaitedPath != (path.isEmpty() ? m_bench.openBundle().bundle().root : path))
        return;
    m_bench.document().editText(m_lost.first().text);
    m_bench.document().finishStep();
    keepDraft();
    dropOffered();
}

void RecoveryBar::dropOffered()
{
    m_own.remove(m_lost.takeFirst());
    offerNext();
}

} // namespace flowbench::ui
