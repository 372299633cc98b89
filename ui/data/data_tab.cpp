#include "ui/data/data_tab.h"

#include "core/results/exports/run_text.h"
#include "core/run/runner/kept_tables.h"
#include "ui/data/data_view.h"
#include "ui/data/sql_editor.h"
#include "ui/results/remote_wording.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>
#include <QTreeWidgetItemIterator>

namespace flowbench::ui {

DataTab::DataTab(Selection &selection, ShownRun &shown, ExpectationEditor &expectations)
    : m_selection(selection), m_shown(shown), m_moments(named(new QComboBox, u"momentBox"_s, tr("Whose data"))),
      m_tree(named(new QTreeWidget, u"dataTree"_s, tr("Tables, paths, stand-ins and fixtures"))),
      m_sql(named(new SqlEditor, u"consoleEdit"_s, tr("SQL on the run's data"))),
      m_run(named(new QPushButton(tr("Query")), u"consoleButton"_s, tr("Run the SQL"))),
      m_moment(named(new TextLabel({}, Tone::Muted), u"momentLabel"_s, tr("Which data"))),
      m_view(new DataView(expectations))
{
    setObjectName(u"dataTab"_s);
    m_moments->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_moment->setMargin(6);
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setIndentation(12);
    m_tree->setTextElideMode(Qt::ElideLeft); // The end of a name says most.
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto *left = new QWidget;
    QBoxLayout *listing = column(left);
    QBoxLayout *top = row();
    top->setContentsMargins(6, 6, 6, 4);
    top->addWidget(m_moments);
    listing->addLayout(top);
    listing->addWidget(m_tree, 1);
    listing->addWidget(m_moment);
    auto *right = new QSplitter(Qt::Vertical);
    right->addWidget(editorPane());
    right->addWidget(m_view);
    right->setStretchFactor(1, 1);
    right->setSizes({80, 500});
    auto *split = new QSplitter;
    split->addWidget(left);
    split->addWidget(right);
    split->setStretchFactor(1, 1);
    split->setSizes({270, 800});
    for (QSplitter *splitter : {split, right})
        splitter->setChildrenCollapsible(false);
    m_content = split;
    addWidget(split);
    setFocusProxy(m_moments);

    connect(&shown, &ShownRun::changed, this, &DataTab::refresh);
    connect(m_moments, &QComboBox::activated, this,
            [this] { m_selection.select(m_moments->currentData().toStringList()); });
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &DataTab::showPicked);
    connect(m_run, &QPushButton::clicked, this, &DataTab::runQuery);
    connect(m_sql, &SqlEditor::runRequested, this, &DataTab::runQuery);
    connect(m_view, &DataView::changesWanted, this, [this](bool isWanted) {
        if (isWanted && m_shown.record())
            m_view->showChanges(m_shown.record()->id, m_shown.plan().step, picked());
        else
            showPicked();
    });
}

QWidget *DataTab::editorPane()
{
    m_sql->setPlaceholderText(tr("SQL on this run's data. Ctrl+Enter runs it."));
    auto *history = named(new QToolButton, u"sqlHistoryButton"_s, tr("Earlier queries"));
    history->setText(tr("Earlier"));
    history->setToolTip(tr("Earlier queries (Ctrl+Up)"));
    history->setMenu(m_sql->historyMenu());
    history->setPopupMode(QToolButton::InstantPopup);
    history->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QBoxLayout *buttons = column(nullptr, 4);
    buttons->setContentsMargins(0, 6, 6, 4);
    buttons->addWidget(m_run);
    buttons->addWidget(history);
    buttons->addStretch();
    auto *pane = new QWidget;
    QBoxLayout *layout = row(pane);
    layout->addWidget(m_sql, 1);
    layout->addLayout(buttons);
    return pane;
}

void DataTab::showEvent(QShowEvent *event)
{
    Panel::showEvent(event);
    refresh();
}

void DataTab::refresh()
{
    if (!isVisible())
        return;
    if (m_shown.isRemote())
        return showHint(remoteTablesNote(*m_shown.wholeRecord()));
    if (!m_shown.hasScenario())
        return showHint(tr("The data of another client's run is not kept."));
    setCurrentWidget(m_content);
    const RunRecord *run = m_shown.record();
    const TaskRecord *task = m_shown.selectedRecord();
    m_task = task && !task->attempts.isEmpty() ? m_selection.path().first() : QString();
    const DataEntry before = picked();
    const bool isOwnText = !m_sql->toPlainText().isEmpty() && m_sql->toPlainText() != before.query;
    fillMoments(run);
    // What a task reads and writes is known only once it has ended, so not at a breakpoint.
    const QList<DataEntry> entries =
        dataEntriesOf(run, task && hasEnded(task->state) ? m_task : QString(), m_shown.plan());
    if (std::exchange(m_entries, entries) != entries) {
        fillTree();
        const QSignalBlocker quiet(m_tree);
        pick(before.name);
    }
    if (!followMoment(run))
        return;
    // Each task of a live run brings a new moment, and a query would slow the run.
    const auto first = std::ranges::find_if(m_entries, [](const DataEntry &entry) { return entry.file.isEmpty(); });
    if (isOwnText || m_shown.isLive() || first == m_entries.end()) {
        m_tree->clearSelection();
        m_view->showHint(run ? tr("Select a table to see its rows, or type a query.")
                             : tr("Run the job to see and query its data."));
    } else if (picked().name.isEmpty()) {
        pick(first->name);
    } else {
        showPicked();
    }
}

void DataTab::fillMoments(const RunRecord *run)
{
    QStringList keys{QString()};
    visitTasks(run ? *run : RunRecord(), [&](const QString &key, const TaskRecord &task) {
        keys += run->tasks.contains(key) && !task.attempts.isEmpty() ? QStringList{key} : QStringList();
    });
    if (m_moments->property("keys").toStringList() != keys) {
        m_moments->setProperty("keys", keys);
        m_moments->clear();
        for (const QString &key : std::as_const(keys))
            m_moments->addItem(key.isEmpty() ? tr("The whole run") : key,
                               key.isEmpty() ? QStringList() : QStringList{key});
    }
    m_moments->setCurrentIndex(int(keys.indexOf(m_task)));
}

void DataTab::fillTree()
{
    const QSignalBlocker quiet(m_tree);
    m_tree->clear();
    QHash<QString, QTreeWidgetItem *> groups;
    for (const DataEntry &entry : std::as_const(m_entries)) {
        QTreeWidgetItem *&group = groups[entry.group];
        if (!group) {
            group = new QTreeWidgetItem(m_tree, {entry.group});
            group->setFlags(Qt::ItemIsEnabled);
            group->setFont(0, scaledFont(font(), 1, QFont::DemiBold));
            group->setFirstColumnSpanned(true);
        }
        auto *item = new QTreeWidgetItem(group, {entry.title, entry.detail});
        item->setData(0, Qt::UserRole, entry.name);
        item->setToolTip(0, plainToolTip(entry.name));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_tree->expandAll();
}

bool DataTab::followMoment(const RunRecord *run)
{
    QStringList names;
    for (const DataEntry &entry : std::as_const(m_entries))
        names += entry.isTable ? QStringList{quotedTableName(entry.name)} : QStringList();
    QStringList place{run ? run->id : QString(), QString::number(m_shown.plan().step), m_task};
    for (const RunRecord shown = run ? *run : RunRecord(); const auto &[name, table] : shown.tables.asKeyValueRange()) {
        names.append(quotedTableName(name));
        for (const auto &[column, type] : table.columns)
            names.append(quotedSqlName(column));
    }
    m_sql->setNames(names);
    for (const TaskRecord &task : run &&m_shown.isLive() ? run->tasks.values() : QList<TaskRecord>())
        place.append(stateName(task.state));
    if (std::exchange(m_place, place) == place)
        return false;
    m_tables = run ? std::make_shared<KeptTables>(run->id, m_shown.plan().step, m_task) : nullptr;
    m_run->setEnabled(run != nullptr);
    const bool hasTaskEnded = !m_task.isEmpty() && hasEnded(m_shown.selectedRecord()->state);
    m_moment->setTextOrHide(!run               ? QString()
                            : hasTaskEnded     ? tr("The data as it was when %1 ended.").arg(m_task)
                            : m_shown.isLive() ? tr("The data as it was when a task last started or ended.")
                                               : tr("The data as the run left it."));
    return true;
}

void DataTab::pick(const QString &name)
{
    for (QTreeWidgetItemIterator item(m_tree); *item && !name.isEmpty(); ++item) {
        if ((*item)->data(0, Qt::UserRole).toString() == name)
            return m_tree->setCurrentItem(*item);
    }
}

DataEntry DataTab::picked() const
{
    const QList<QTreeWidgetItem *> items = m_tree->selectedItems();
    const auto found = std::ranges::find(
        m_entries, items.isEmpty() ? QString() : items.first()->data(0, Qt::UserRole).toString(), &DataEntry::name);
    return found == m_entries.end() ? DataEntry() : *found;
}

void DataTab::showPicked()
{
    const DataEntry entry = picked();
    if (entry.name.isEmpty())
        return;
    m_sql->replaceText(entry.query);
    if (!entry.query.isEmpty()) {
        runQuery();
    } else if (!entry.file.isEmpty()) {
        const bool isOwn = entry.file.startsWith(m_shown.plan().scenario.folder + u'/');
        m_view->showFixture(entry.file, isOwn && m_shown.isEditable() && !m_shown.isLive());
    } else {
        m_view->showRows(entry.rows, entry.group == Tr::tr("Findings") ? entry.name : entry.title);
    }
}

void DataTab::runQuery()
{
    const QString sql = m_sql->toPlainText();
    if (!m_tables || sql.trimmed().isEmpty())
        return;
    if (sql != picked().query) {
        m_sql->remember(sql);
        m_tree->clearSelection();
    }
    m_view->showQuery(m_tables, sql, picked(), m_task.isEmpty() && !m_shown.isLive());
}

} // namespace flowbench::ui
