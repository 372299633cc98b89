#include "ui/databricks/remote_dialog.h"

#include "ui/state/workbench.h"
#include "ui/state/workspace_choice.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace flowbench::ui {

RemoteDialog::RemoteDialog(Workbench &bench, LatestWork &work, QWidget *parent, const QString &objectName,
                           const QString &title)
    : QDialog(parent), m_bench(bench), m_work(work), m_fields(new QWidget), m_form(new QFormLayout(m_fields)),
      m_banner(new Banner(objectName + u"Banner"_s)), m_body(column(nullptr, 10)), m_buttons(new QWidget),
      m_signIn(named(new QPushButton(tr("Sign In…")), u"offerSignInButton"_s, tr("Sign in"))),
      m_close(named(new QPushButton(tr("Close")), u"closeButton"_s, tr("Close")))
{
    named(this, objectName, title);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    // The height leaves room for the banner, which is hidden at first.
    resize(640, 320);
    m_form->setContentsMargins({});
    m_signIn->setAutoDefault(false);
    m_signIn->hide();
    m_close->setAutoDefault(false);
    row(m_buttons);
    QBoxLayout *buttons = row();
    buttons->addWidget(m_signIn);
    buttons->addStretch(1);
    buttons->addWidget(m_close);
    buttons->addWidget(m_buttons);
    QBoxLayout *layout = column(this, 10);
    layout->setContentsMargins(12, 12, 12, 12);
    layout->addWidget(m_fields);
    layout->addWidget(m_banner);
    layout->addLayout(m_body, 1);
    layout->addLayout(buttons);
    m_body->addStretch();

    connect(this, &QDialog::finished, &work, &LatestWork::abandon);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_signIn, &QPushButton::clicked, this, [this] { emit m_bench.choice().signInRequested(profile()); });
    bench.choice().readProfiles();
}

void RemoteDialog::addIntroduction(const QString &text)
{
    m_form->addRow(new TextLabel(text, Tone::Muted));
}

QComboBox *RemoteDialog::addProfileBox()
{
    m_profile = named(new QComboBox, u"profileBox"_s, tr("Workspace"));
    m_profile->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_profile->setPlaceholderText(tr("There is no profile yet"));
    addField(tr("Workspace"), m_profile);
    connect(&m_bench.choice(), &WorkspaceChoice::profilesChanged, this, &RemoteDialog::listProfiles);
    listProfiles();
    return m_profile;
}

void RemoteDialog::listProfiles()
{
    const WorkspaceChoice &choice = m_bench.choice();
    const QString wanted = profile().isEmpty() ? choice.chosen().name : profile();
    m_profile->clear();
    for (const ProfileSummary &known : choice.profiles())
        m_profile->addItem(joinWithDots({known.name, hostText(known.host)}), known.name);
    m_profile->setCurrentIndex(std::max(0, m_profile->findData(wanted)));
    m_signIn->setVisible(choice.profiles().isEmpty());
}

QLineEdit *RemoteDialog::addEdit(const QString &objectName, const QString &label, const QString &placeholder)
{
    auto *edit = named(new QLineEdit, objectName, label);
    edit->setPlaceholderText(placeholder);
    addField(label, edit);
    return edit;
}

void RemoteDialog::addField(const QString &label, QWidget *field)
{
    m_form->addRow(label, field);
}

void RemoteDialog::addBody(QWidget *body, int stretch)
{
    m_body->insertWidget(m_body->count() - 1, body, stretch);
}

QPushButton *RemoteDialog::addButton(const QString &objectName, const QString &text)
{
    auto *button = named(new QPushButton(text), objectName, text);
    m_buttons->layout()->addWidget(button);
    button->setAutoDefault(false);
    button->setDefault(m_buttons->layout()->count() == 1);
    return button;
}

QString RemoteDialog::profile() const
{
    return m_profile ? m_profile->currentData().toString() : QString();
}

void RemoteDialog::setBusy(bool isBusy)
{
    m_fields->setEnabled(!isBusy);
    m_buttons->setEnabled(!isBusy);
    m_close->setText(isBusy ? tr("Cancel") : tr("Close"));
    m_close->setAccessibleName(m_close->text());
    m_signIn->hide();
}

void RemoteDialog::showBusy(const QString &text)
{
    setBusy(true);
    m_banner->present({text, u"running"_s, Tone::Accent});
}

void RemoteDialog::showOutcome(const Appearance &look, const QString &details)
{
    setBusy(false);
    m_banner->present(look, details);
}

void RemoteDialog::showFailure(const QString &heading, const Error &error)
{
    showOutcome({heading, u"failed"_s, Tone::Bad}, error.message);
    m_signIn->setVisible(m_profile && error.kind == Error::Kind::Unauthorized);
}

} // namespace flowbench::ui
