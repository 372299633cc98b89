#include "ui/history/compare_panel.h"

#include "core/run/runner/table_diff.h"
#include "ui/code/code_view.h"
#include "ui/common/banner.h"
#include "ui/results/rows_view.h"
#include "ui/results/table_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

namespace flowbench::ui {

ComparePanel::ComparePanel()
    : m_content(new QWidget), m_verdict(new Banner(u"compareBanner"_s)),
      m_keys(named(new QLineEdit, u"compareKeys"_s, tr("Key columns"))),
      m_ignored(named(new QLineEdit, u"compareIgnored"_s, tr("Ignored columns"))),
      m_differences(
          new TablePanel(u"differences"_s, tr("Differences"), {tr("Kind"), tr("What"), tr("Before"), tr("After")})),
      m_detail(new Panel), m_rows(named(new RowsView, u"differingRows"_s, tr("Rows that differ"))),
      m_text(named(new CodeView, u"differenceText"_s, tr("The difference")))
{
    setObjectName(u"comparePanel"_s);
    m_keys->setPlaceholderText(tr("Keys, such as: id  orders=day,shop"));
    m_ignored->setPlaceholderText(tr("Columns to ignore, such as: loaded_at"));
    auto *again = named(new QPushButton(tr("Compare")), u"compareButton"_s, tr("Compare again"));
    QBoxLayout *options = row();
    options->setContentsMargins(8, 6, 8, 6);
    options->addWidget(m_keys, 1);
    options->addWidget(m_ignored, 1);
    options->addWidget(again);

    QTableView *table = m_differences->table();
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->horizontalHeader()->setMaximumSectionSize(300);
    m_detail->addWidget(m_rows);
    m_detail->addWidget(m_text);
    auto *split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(m_differences);
    split->addWidget(m_detail);
    split->setSizes({1000, 1000});
    QBoxLayout *layout = column(m_content);
    layout->addWidget(m_verdict);
    layout->addLayout(options);
    layout->addWidget(split, 1);
    addWidget(m_content);
    showHint(tr("Select two runs under History and press Compare, or choose Run Twice and Compare."));

    connect(again, &QPushButton::clicked, this, &ComparePanel::start);
    connect(m_keys, &QLineEdit::returnPressed, this, &ComparePanel::start);
    connect(m_ignored, &QLineEdit::returnPressed, this, &ComparePanel::start);
    connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ComparePanel::showDetail);
}

void ComparePanel::compare(const QString &before, const QString &after)
{
    m_before = before;
    m_after = after;
    setCurrentWidget(m_content);
    start();
}

void ComparePanel::start()
{
    static const QRegularExpression looseComma(uR"(\s*([,=])\s*)"_s);
    const DiffOptions options{m_ignored->text().replace(u',', u' ').split(u' ', Qt::SkipEmptyParts),
                              m_keys->text().replace(looseComma, uR"(\1)"_s).split(u' ', Qt::SkipEmptyParts)};
    m_shown.clear();
    m_differences->present({}, {});
    m_detail->hide();
    m_verdict->present({tr("Comparing…"), u"running"_s, Tone::Accent});
    m_comparing.start(
        [before = m_before, after = m_after, options](const std::stop_token &stop) {
            return compareRuns(before, after, options, [](const QString &) {}, stop);
        },
        [this](const Result<RunDiff> &diff) {
            if (diff)
                present(*diff);
            else
                m_verdict->present({tr("Could not compare"), u"failed"_s, Tone::Bad}, diff.error().message);
        });
}

void ComparePanel::present(const RunDiff &diff)
{
    const bool isOneRun = m_after.isEmpty();
    Appearance verdict{isOneRun ? tr("The second run left the tables as the first did")
                                : tr("The results are the same"),
                       u"success"_s, Tone::Good};
    if (diff.resultsDiffer())
        verdict = {isOneRun ? tr("The second run changed the tables") : tr("The results differ"), u"failed"_s,
                   Tone::Bad};
    else if (!diff.isEqual())
        verdict = {tr("Not all could be compared"), u"warning"_s, Tone::Caution};
    verdict.word = joinWithDots({verdict.word, isOneRun ? m_before : u"%1 → %2"_s.arg(m_before, m_after)});
    m_verdict->present(verdict, diff.unknown.mid(0, 3).join(u'\n'));

    m_shown = diff.differences;
    std::ranges::stable_sort(m_shown, std::greater(), &Difference::counts);
    QList<TextRow> rows;
    for (const Difference &difference : std::as_const(m_shown)) {
        const QString after =
            joinWithDots({difference.after.value_or(tr("(absent)")), difference.rows ? difference.detail : QString()});
        rows.append(
            {{difference.section, difference.path, difference.before.value_or(tr("(absent)")), after},
             difference.counts() ? Appearance{{}, u"failed"_s, Tone::Bad} : Appearance{{}, u"info"_s, Tone::Muted}});
    }
    m_differences->present(rows, tr("Nothing differs. Ids and times do not count."));
    m_differences->table()->selectRow(0);
}

void ComparePanel::showDetail()
{
    const QModelIndexList picked = m_differences->table()->selectionModel()->selectedRows();
    m_detail->setVisible(!picked.isEmpty());
    const Difference difference = m_shown.value(picked.value(0).row());
    if (difference.rows) {
        m_rows->setRows(*difference.rows);
        return m_detail->setCurrentWidget(m_rows);
    }
    const auto marked = [](const QString &mark, const std::optional<QString> &text) {
        return text ? mark + QString(*text).replace(u'\n', u'\n' + mark) + u'\n' : QString();
    };
    m_text->setCode(difference.detail.isEmpty() ? marked(u"- "_s, difference.before) + marked(u"+ "_s, difference.after)
                                                : difference.detail,
                    u"diff"_s);
    m_detail->setCurrentWidget(m_text);
}

} // namespace flowbench::ui
