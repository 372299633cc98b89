#include "ui/results/data_panel.h"

#include "core/results/record/data_users.h"
#include "core/run/runner/kept_tables.h"
#include "ui/results/remote_wording.h"
#include "ui/results/rows_view.h"
#include "ui/results/table_panel.h"
#include "ui/state/expectation_editor.h"
#include "ui/state/selection.h"
#include "ui/state/shown_run.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QTableView>

namespace flowbench::ui {
namespace {

QString listed(QStringList keys)
{
    keys.removeDuplicates();
    return keys.join(u", ");
}

} // namespace

DataPanel::DataPanel(Selection &selection, ShownRun &shown, ExpectationEditor &expectations)
    : m_selection(selection), m_shown(shown), m_expectations(expectations),
      m_uses(new TablePanel(u"uses"_s, tr("Tables and files"),
                            {tr("Table or path"), tr("Rows"), tr("Written by"), tr("Read by")})),
      m_schema(named(new TextLabel({}, Tone::Muted), u"schemaLabel"_s, tr("Schema"))),
      m_sql(named(new QPlainTextEdit, u"consoleEdit"_s, tr("SQL on the run's data"))),
      m_run(named(new QPushButton(tr("Query")), u"consoleButton"_s, tr("Run the SQL"))),
      m_answer(named(new Panel, u"consoleAnswer"_s, tr("Answer"))),
      m_rows(named(new RowsView, u"consoleRows"_s, tr("Rows"))),
      m_moment(named(new TextLabel({}, Tone::Muted, TextLabel::Overflow::Elide), u"momentLabel"_s, tr("Which data")))
{
    setObjectName(u"dataPanel"_s);
    m_sql->setFont(codeFont());
    m_sql->setPlaceholderText(tr("SQL on this run's data. Ctrl+Enter runs it."));
    m_sql->setTabChangesFocus(true);
    m_sql->setFixedHeight(2 * m_sql->fontMetrics().height() + 14);
    m_schema->setMargin(6);
    m_schema->hide();
    m_answer->addWidget(m_rows);
    QTableView *table = m_uses->table();
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    // Names are elided on the left: their end says most, and a long one must not push other columns out of sight.
    table->setTextElideMode(Qt::ElideLeft);
    QHeaderView *header = table->horizontalHeader();
    header->setMinimumSectionSize(50);
    header->setStretchLastSection(false);
    header->setDefaultSectionSize(header->sectionSizeHint(2));
    header->setSectionResizeMode(QHeaderView::Interactive);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    header->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto *left = new QWidget;
    QBoxLayout *tables = column(left);
    tables->addWidget(m_uses, 1);
    tables->addWidget(m_schema);
    QBoxLayout *prompt = row();
    prompt->setContentsMargins(6, 6, 6, 0);
    prompt->addWidget(m_sql, 1);
    prompt->addWidget(m_run, 0, Qt::AlignTop);
    m_console = new QWidget;
    QBoxLayout *console = column(m_console);
    console->addLayout(prompt);
    m_moment->setContentsMargins(8, 2, 8, 0);
    console->addWidget(m_moment);
    console->addWidget(m_answer, 1);
    auto *split = new QSplitter;
    split->setChildrenCollapsible(false);
    split->addWidget(left);
    split->addWidget(m_console);
    split->setSizes({1150, 1000});
    m_content = split;
    addWidget(split);

    connect(&selection, &Selection::changed, table, &QTableView::clearSelection);
    connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &DataPanel::showPicked);
    expectations.addAction(*table, u"expectTableAction"_s, tr("Expect Its Count and Columns"), [this, table] {
        m_expectations.expectAt({{u"tables"_s, m_names.value(table->currentIndex().row())}});
    });
    QAction *expectRows = expectations.addAction(
        m_rows->table(), u"expectAnswerAction"_s, tr("Expect These Rows After the Run"), [this, table] {
            const QString name = m_names.value(table->currentIndex().row());
            m_expectations.expectAnswer(m_answered == queryForAllOf(name) ? name : u"rows"_s, m_answered,
                                        m_rows->rows());
        });
    // A scenario's queries see the data only as the whole run left it.
    connect(&selection, &Selection::changed, expectRows,
            [this, expectRows] { expectRows->setVisible(m_selection.path().isEmpty()); });
    connect(m_run, &QPushButton::clicked, this, &DataPanel::runQuery);
    new QShortcut({Qt::CTRL | Qt::Key_Return}, m_sql, this, &DataPanel::runQuery, Qt::WidgetShortcut);
}

void DataPanel::refresh()
{
    const RunRecord *run = m_shown.record();
    if (!run)
        return showHint(tr("Run the job to see the tables that each task reads and writes, and to query them."));
    const TaskRecord *part = m_shown.selectedPart();
    QMap<QString, DataUsers> uses;
    if (part) {
        addUses(uses, m_selection.path().first(), *part);
    } else {
        uses = usesOf(*run);
        for (const QString &name : run->tables.keys())
            uses.insert(name, uses.value(name));
    }
    m_names = uses.keys();
    QList<TextRow> rows;
    for (const auto &[name, users] : uses.asKeyValueRange()) {
        const QString count = run->tables.contains(name) ? QString::number(run->tables.value(name).count) : QString();
        rows.append({{name, count, listed(users.writers), listed(users.readers)}});
    }
    // No data is stored for another client's run or a remote run, so there is nothing to query.
    m_console->setHidden(!m_shown.hasSnapshots());
    const QString note = m_shown.isRemote() ? remoteTablesNote(*run) : QString();
    m_uses->setNote(note);
    m_uses->present(rows, !note.isEmpty() ? note
                          : part          ? tr("Spark has read and written nothing for this task.")
                                          : tr("This run has no tables."));
    followPlace(*run);
    setCurrentWidget(m_content);
}

void DataPanel::followPlace(const RunRecord &run)
{
    const bool isKept = m_shown.hasSnapshots() && !m_shown.isLive();
    const TaskRecord *task = m_shown.selectedRecord();
    const QString key = task && !task->attempts.isEmpty() ? m_selection.path().first() : QString();
    const QStringList place{isKept ? run.id : QString(), QString::number(m_shown.plan().step), key};
    if (std::exchange(m_place, place) == place)
        return;
    m_tables = isKept ? std::make_shared<KeptTables>(run.id, m_shown.plan().step, key) : nullptr;
    m_run->setEnabled(isKept);
    m_moment->setText(key.isEmpty() ? tr("The data as the run left it.")
                                    : tr("The data as it was when %1 ended.").arg(key));
    m_query.abandon();
    m_schema->hide();
    m_uses->table()->clearSelection();
    m_answer->showHint(tr("Select a table to see its rows, or type a query."));
}

void DataPanel::showPicked()
{
    const QModelIndexList picked = m_uses->table()->selectionModel()->selectedRows();
    if (picked.isEmpty() || !m_shown.record())
        return m_schema->hide();
    const QString name = m_names.value(picked.first().row());
    QStringList columns;
    for (const auto &[column, type] : m_shown.record()->tables.value(name).columns)
        columns.append(column + u' ' + type);
    m_schema->setTextOrHide(columns.join(u", ").left(600));
    m_sql->setPlainText(queryForAllOf(name));
    runQuery();
}

void DataPanel::runQuery()
{
    if (!m_tables)
        return m_answer->showHint(tr("The data can be queried when the run has ended."));
    m_answer->showHint(tr("Querying…"));
    m_query.start([tables = m_tables,
                   sql = m_sql->toPlainText()](const std::stop_token &stop) { return tables->query(sql, stop); },
                  [this, sql = m_sql->toPlainText()](const Result<RowSet> &rows) {
                      if (!rows || rows->columns.isEmpty())
                          return m_answer->showHint(rows ? tr("Done.") : rows.error().message.left(1000));
                      m_rows->setRows(*rows);
                      m_answered = sql;
                      m_answer->setCurrentWidget(m_rows);
                  });
}

} // namespace flowbench::ui
