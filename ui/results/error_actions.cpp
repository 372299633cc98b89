#include "ui/results/error_actions.h"

#include "ui/common/widgets.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>

namespace flowbench::ui {
namespace {

JsonPath placeOf(const MissingInput &missing, const JobPlan &plan)
{
    return plan.inStep({u"given"_s, missing.kind == u"table" ? u"tables"_s : u"files"_s, missing.name});
}

} // namespace

ErrorActions::ErrorActions(Workbench &bench)
    : m_bench(bench), m_offer(named(new TextLabel({}, Tone::Plain, TextLabel::Overflow::Elide), u"missingLabel"_s,
                                    tr("Missing input"))),
      m_fromFile(named(new QPushButton(tr("From a File…")), u"giveFileButton"_s, tr("Give it from a file"))),
      m_fromFolder(named(new QPushButton(tr("From a Folder…")), u"giveFolderButton"_s, tr("Give it from a folder"))),
      m_fromGrid(named(new QPushButton(tr("Type Its Rows")), u"giveRowsButton"_s, tr("Give it from a grid"))),
      m_pull(named(new QPushButton(tr("Pull from Databricks…")), u"givePulledButton"_s, tr("Pull it from Databricks"))),
      m_fold(named(new QToolButton, u"traceFoldButton"_s, tr("Whole trace")))
{
    m_fold->setText(tr("Whole trace"));
    m_fold->setCheckable(true);
    m_fold->setAutoRaise(true);
    m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setArrowType(Qt::RightArrow);
    QBoxLayout *layout = row(this);
    layout->setContentsMargins(10, 3, 10, 3);
    layout->addWidget(m_offer, 1);
    for (QWidget *button : std::initializer_list<QWidget *>{m_fromFile, m_fromFolder, m_fromGrid, m_pull, m_fold})
        layout->addWidget(button);

    connect(m_fold, &QToolButton::toggled, this, [this](bool isOpen) {
        m_fold->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
        emit foldChanged();
    });
    connect(m_fromFile, &QPushButton::clicked, this, [this] {
        giveFile(QFileDialog::getOpenFileName(this, tr("Choose the data"), m_bench.openBundle().bundle().root));
    });
    connect(m_fromFolder, &QPushButton::clicked, this, [this] {
        giveFile(QFileDialog::getExistingDirectory(this, tr("Choose the data"), m_bench.openBundle().bundle().root));
    });
    connect(m_fromGrid, &QPushButton::clicked, this, [this] { give(yaml::Node::map()); });
    connect(m_pull, &QPushButton::clicked, this, [this] { emit m_bench.choice().pullRequested(m_error.missing.name); });
}

void ErrorActions::present(const std::optional<TaskError> &error)
{
    if (std::exchange(m_error, error.value_or(TaskError())) != m_error) {
        const QSignalBlocker quiet(m_fold);
        m_fold->setChecked(false);
        m_fold->setArrowType(Qt::RightArrow);
    }
    const MissingInput &missing = m_error.missing;
    const bool isMissing = !missing.kind.isEmpty() && m_bench.shown().isEditable() && !m_bench.shown().isRemote();
    const bool isOpen =
        isMissing && m_bench.shown().plan().scenario.at(placeOf(missing, m_bench.shown().plan())).isMissing();
    m_offer->setText(!isMissing ? QString()
                     : isOpen   ? tr("%1 is missing. Give it to the run:").arg(missing.name)
                                : tr("The scenario gives %1, under Data.").arg(missing.name));
    m_fromFile->setVisible(isOpen);
    m_fromFolder->setVisible(isOpen && missing.kind == u"file");
    m_fromGrid->setVisible(isOpen && missing.kind == u"table");
    m_pull->setVisible(isOpen && missing.kind == u"table");
    m_fold->setVisible(!m_error.details.isEmpty());
    setVisible(isMissing || !m_error.details.isEmpty());
}

bool ErrorActions::isUnfolded() const
{
    return m_fold->isChecked();
}

void ErrorActions::giveFile(const QString &path)
{
    if (!path.isEmpty())
        give(yaml::Node::scalar(QDir(m_bench.shown().plan().scenario.folder).relativeFilePath(path)));
}

void ErrorActions::give(const yaml::Node &value)
{
    const JsonPath place = placeOf(m_error.missing, m_bench.shown().plan());
    m_bench.document().edit(tr("Add data"), [&](Scenario &scenario) { scenario.set(place, value); });
    emit m_bench.navigation().dataRequested();
}

} // namespace flowbench::ui
