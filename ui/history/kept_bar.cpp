#include "ui/history/kept_bar.h"

#include "ui/common/banner.h"
#include "ui/documents/workbench.h"
#include "ui/history/run_wording.h"

#include <QGridLayout>
#include <QPushButton>

namespace flowbench::ui {

KeptBar::KeptBar(Workbench &bench) : m_bench(bench), m_banner(new Banner(u"keptBanner"_s))
{
    setObjectName(u"keptBar"_s);
    auto *back = named(new QPushButton(tr("Close")), u"closeKeptButton"_s, tr("Close the run"));
    QBoxLayout *margin = row();
    margin->setContentsMargins(0, 0, 8, 0);
    margin->addWidget(back, 0, Qt::AlignRight);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_banner, 0, 0);
    layout->addLayout(margin, 0, 0);
    m_banner->setContentsMargins(0, 0, back->sizeHint().width() + 8, 0);
    connect(back, &QPushButton::clicked, &bench, &Workbench::closeKeptRun);
    connect(&bench, &Workbench::keptRunChanged, this, &KeptBar::refresh);
    hide();
}

void KeptBar::refresh()
{
    const KeptRun *run = m_bench.keptRun();
    setVisible(run != nullptr);
    if (!run)
        return;
    if (const ClientRun *client = m_bench.clientRun()) {
        const bool isLost = !client->loss.isEmpty();
        return m_banner->present(
            {dotted({tr("Another client's run"), oneLine(run->record.name), momentText(run->record.startedMs)}),
             isLost ? u"warning"_s : u"info"_s, isLost ? Tone::Caution : Tone::Accent},
            isLost ? tr("This is the run as it was last seen. %1").arg(client->loss)
                   : tr("It is in the local workspace, and read-only here."));
    }
    const QString name = run->labels.title.isEmpty() ? run->record.name : run->labels.title;
    m_banner->present(
        {dotted({tr("Kept run"), name, momentText(run->origin.madeMs)}), u"history"_s, Tone::Accent},
        dotted({run->record.id, run->origin.branch, run->origin.commit.left(8), oneLine(run->labels.note)}));
}

} // namespace flowbench::ui
