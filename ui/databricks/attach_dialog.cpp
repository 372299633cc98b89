#include "ui/databricks/attach_dialog.h"

#include "ui/state/workbench.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace flowbench::ui {

AttachDialog::AttachDialog(Workbench &bench, LatestWork &work, QWidget *parent)
    : RemoteDialog(bench, work, parent, u"attachDialog"_s, tr("Attach to a Run"))
{
    addIntroduction(tr("Shows and keeps any run of the workspace, a production one too. Flowbench only reads it."));
    const QComboBox *profiles = addProfileBox();
    m_run = addEdit(u"attachRunEdit"_s, tr("Run"), tr("Its id, or the address of its page"));
    m_run->setFocus();
    QPushButton *attach = addButton(u"attachButton"_s, tr("Attach"));
    const auto check = [this, attach] {
        attach->setEnabled(!profile().isEmpty() && !m_run->text().trimmed().isEmpty());
    };
    check();

    connect(profiles, &QComboBox::currentIndexChanged, this, check);
    connect(m_run, &QLineEdit::textChanged, this, check);
    connect(attach, &QPushButton::clicked, this, &AttachDialog::start);
    connect(&bench.shown(), &ShownRun::replaced, this, [this, &bench] {
        if (!bench.shown().hasScenario() && std::exchange(m_isWaiting, false))
            accept();
    });
    connect(&bench.shown(), &ShownRun::attachFailed, this, [this](const Error &error) {
        m_isWaiting = false;
        showFailure(tr("Could not attach"), error);
    });
    connect(this, &QDialog::rejected, this, [this, &bench] {
        if (m_isWaiting)
            bench.shown().close();
    });
}

void AttachDialog::start()
{
    showBusy(tr("Asking for the run…"));
    bench().shown().attach(profile(), m_run->text().trimmed());
    m_isWaiting = true;
}

} // namespace flowbench::ui
