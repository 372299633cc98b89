#include "ui/testing/save_test_dialog.h"

#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"
#include "ui/common/wording.h"
#include "ui/state/expectation_editor.h"
#include "ui/state/open_bundle.h"
#include "ui/state/scenario_document.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace flowbench::ui {

SaveTestDialog::SaveTestDialog(ScenarioDocument &document, OpenBundle &openBundle, ShownRun &shown,
                               ExpectationEditor &expectations, LatestWork &work, QWidget *parent)
    : QDialog(parent), m_document(document), m_expectations(expectations), m_record(*shown.wholeRecord()),
      m_name(named(new QLineEdit(shown.plan().scenario.name()), u"testName"_s, tr("The test's name"))),
      m_panel(named(new Panel, u"proposalsPanel"_s, tr("Proposed expectations"))),
      m_list(named(new QTreeWidget, u"proposalsList"_s, tr("Proposed expectations"))),
      m_count(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide)),
      m_save(named(new QPushButton(tr("Save Test")), u"saveTestButton"_s, tr("Save the test")))
{
    named(this, u"saveTestDialog"_s, tr("Save as test"));
    setWindowTitle(tr("Save as Test"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(900, 560);
    m_name->setPlaceholderText(tr("Name: what this run shows, such as An empty day sends the notice"));
    m_list->setHeaderLabels({tr("Expect"), tr("Value"), tr("Remark")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAlternatingRowColors(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_panel->addWidget(m_list);
    m_panel->showHint(tr("Running it once more, to see what varies…"));
    m_save->setEnabled(false);
    m_save->setDefault(true);

    auto *all = named(new QPushButton(tr("All")), u"tickAllButton"_s, tr("Tick all"));
    auto *none = named(new QPushButton(tr("None")), u"tickNoneButton"_s, tr("Tick none"));
    auto *cancel = named(new QPushButton(tr("Cancel")), u"cancelButton"_s, tr("Cancel"));
    QBoxLayout *buttons = row();
    buttons->addWidget(all);
    buttons->addWidget(none);
    buttons->addWidget(m_count, 1);
    buttons->addWidget(cancel);
    buttons->addWidget(m_save);
    QBoxLayout *layout = column(this, 10);
    layout->setContentsMargins(12, 12, 12, 12);
    layout->addWidget(m_name);
    layout->addWidget(m_panel, 1);
    layout->addLayout(buttons);

    connect(all, &QPushButton::clicked, this, [this] { tickAll(true); });
    connect(none, &QPushButton::clicked, this, [this] { tickAll(false); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &SaveTestDialog::accept);
    connect(m_list, &QTreeWidget::itemChanged, this, &SaveTestDialog::showCount);
    connect(this, &QDialog::finished, &work, &LatestWork::abandon);
    work.start([subject = Runnable{shown.plan().scenario, openBundle.bundle()},
                first = m_record](const std::stop_token &stop) { return proposeTest(subject, first, {}, stop); },
               [this](const Result<QList<Proposal>> &proposals) { present(proposals); });
}

void SaveTestDialog::present(const Result<QList<Proposal>> &proposals)
{
    if (!proposals)
        return m_panel->showHint(proposals.error().message);
    m_proposals = *proposals;
    QList<QTreeWidgetItem *> items;
    for (const Proposal &proposal : std::as_const(m_proposals)) {
        const yaml::Node value = nodeFor(proposal.expectation.value);
        auto *item = new QTreeWidgetItem({proposal.expectation.label(), oneLine(inlineYaml(value)), proposal.remark()});
        item->setToolTip(1,
                         plainToolTip(entryLines({}, proposal.expectation.path.last(), value).mid(0, 30).join(u'\n')));
        item->setCheckState(0, proposal.isAdvised() ? Qt::Checked : Qt::Unchecked);
        item->setDisabled(proposal.doubt == Proposal::Doubt::Varies);
        item->setForeground(2, toneColor(Tone::Caution));
        items.append(item);
    }
    m_list->addTopLevelItems(items);
    m_panel->setCurrentWidget(m_list);
    m_save->setEnabled(true);
    showCount();
}

void SaveTestDialog::tickAll(bool isTicked)
{
    for (int index = 0; index < m_list->topLevelItemCount(); ++index) {
        const QSignalBlocker quiet(m_list);
        if (QTreeWidgetItem *item = m_list->topLevelItem(index); !item->isDisabled())
            item->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
    }
    showCount();
}

QList<Expectation> SaveTestDialog::tickedExpectations() const
{
    QList<Expectation> expectations;
    for (int index = 0; index < m_proposals.size(); ++index) {
        if (m_list->topLevelItem(index)->checkState(0) == Qt::Checked)
            expectations.append(m_proposals[index].expectation);
    }
    return expectations;
}

void SaveTestDialog::showCount()
{
    m_count->setText(tr("%1 of %2 ticked").arg(tickedExpectations().size()).arg(m_proposals.size()));
}

void SaveTestDialog::accept()
{
    m_document.edit(tr("Save as test"), [this](Scenario &scenario) {
        if (const QString name = m_name->text().trimmed(); !name.isEmpty())
            scenario.set({u"name"_s}, yaml::Node::scalar(name));
        addExpectations(scenario, tickedExpectations(), m_record);
    });
    emit m_expectations.added();
    QDialog::accept();
}

} // namespace flowbench::ui
