#include "ui/history/kept_bar.h"

#include "ui/common/banner.h"
#include "ui/history/run_wording.h"
#include "ui/state/open_bundle.h"
#include "ui/state/shown_run.h"
#include "ui/state/workspace_choice.h"

#include <QGridLayout>
#include <QPushButton>

namespace flowbench::ui {

KeptBar::KeptBar(OpenBundle &openBundle, WorkspaceChoice &choice, ShownRun &shown)
    : m_openBundle(openBundle), m_shown(shown), m_banner(new Banner(u"keptBanner"_s)), m_buttons(new QWidget)
{
    setObjectName(u"keptBar"_s);
    auto *back = named(new QPushButton(tr("Close")), u"closeKeptButton"_s, tr("Close the run"));
    auto *makeLocal = named(new QPushButton(tr("Make a Local Scenario")), u"localScenarioButton"_s,
                            tr("Make a local scenario of its parameters"));
    m_makeLocal = makeLocal;
    QBoxLayout *buttons = row(m_buttons);
    buttons->setContentsMargins(0, 0, 8, 0);
    buttons->addWidget(makeLocal);
    buttons->addWidget(back);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_banner, 0, 0);
    layout->addWidget(m_buttons, 0, 0, Qt::AlignRight);
    connect(makeLocal, &QPushButton::clicked, &choice, &WorkspaceChoice::localScenarioRequested);
    connect(back, &QPushButton::clicked, &shown, &ShownRun::close);
    connect(&shown, &ShownRun::replaced, this, &KeptBar::refresh);
    hide();
}

void KeptBar::refresh()
{
    const KeptRun *run = m_shown.keptRun();
    setVisible(run != nullptr);
    if (!run)
        return;
    const bool isAttached = run->record.isAttached;
    const QString host = run->record.isRemote() ? workspaceText(run->record.workspace) : QString();
    m_makeLocal->setVisible(isAttached && m_openBundle.hasBundle());
    m_banner->setContentsMargins(0, 0, m_buttons->sizeHint().width(), 0);
    if (const ClientRun *client = m_shown.clientRun()) {
        const bool isLost = !client->loss.isEmpty();
        return m_banner->present({joinWithDots({isAttached ? tr("Attached run") : tr("Another client's run"),
                                                oneLine(run->record.name), timestampText(run->record.startedMs)}),
                                  isLost ? u"warning"_s : u"info"_s, isLost ? Tone::Caution : Tone::Accent},
                                 isLost       ? tr("This is the run as it was last seen. %1").arg(client->loss)
                                 : isAttached ? tr("It is on %1, and read-only here.").arg(host)
                                              : tr("It is in the local workspace, and read-only here."));
    }
    const QString name = run->labels.title.isEmpty() ? run->record.name : run->labels.title;
    m_banner->present(
        {joinWithDots({tr("Kept run"), name, timestampText(run->origin.madeMs)}), u"history"_s, Tone::Accent},
        joinWithDots({host, run->record.id, run->origin.branch,
                      commitLabel(run->origin.commit, run->origin.hasUncommittedEdits), oneLine(run->labels.note)}));
}

} // namespace flowbench::ui
