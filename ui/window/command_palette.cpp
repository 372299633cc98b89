#include "ui/window/command_palette.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace flowbench::ui {
namespace {

constexpr int positionRole = Qt::UserRole;
constexpr int noteRole = Qt::AccessibleDescriptionRole;

/// Returns the entry's rank, where lower is better, or nothing unless the entry contains all the typed words.
std::optional<int> rankOf(const CommandPalette::Entry &entry, const QString &typed)
{
    const auto hasAllIn = [words = typed.split(u' ', Qt::SkipEmptyParts)](const QString &text) {
        return std::ranges::all_of(words,
                                   [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (!hasAllIn(entry.text + u' ' + entry.kind))
        return std::nullopt;
    if (entry.text.startsWith(typed, Qt::CaseInsensitive))
        return entry.text.size() == typed.size() ? 0 : 1;
    return hasAllIn(entry.text) ? 2 : 3;
}

class NoteDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QString note = index.data(noteRole).toString();
        const bool isSelected = option.state & QStyle::State_Selected;
        QStyleOptionViewItem text = option;
        text.state |= QStyle::State_Active;
        text.rect.adjust(0, 0, -option.fontMetrics.horizontalAdvance(note) - 16, 0);
        if (isSelected)
            painter->fillRect(option.rect, option.palette.brush(QPalette::Active, QPalette::Highlight));
        QStyledItemDelegate::paint(painter, text, index);
        painter->setPen(isSelected ? option.palette.color(QPalette::Active, QPalette::HighlightedText)
                                   : toneColor(Tone::Muted));
        painter->drawText(option.rect.adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter, note);
    }
};

} // namespace

CommandPalette::CommandPalette(QList<Entry> entries, QWidget *window)
    : QDialog(window, Qt::Popup), m_entries(std::move(entries)),
      m_search(filterEdit(u"paletteSearch"_s, tr("Find a job, scenario, task or action"))),
      m_list(named(new QListWidget, u"paletteList"_s, tr("Matches")))
{
    named(this, u"commandPalette"_s, tr("Command palette"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    column(this)->addWidget(frame);
    QBoxLayout *layout = column(frame, 6);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    m_list->setItemDelegate(new NoteDelegate(m_list));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_search->installEventFilter(this);
    m_search->setFocus();
    resize(QSize(600, 400).boundedTo(window->size()));
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, window->height() / 9)));

    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::filter);
    connect(m_search, &QLineEdit::returnPressed, this, &CommandPalette::performCurrent);
    connect(m_list, &QListWidget::itemClicked, this, &CommandPalette::performCurrent);
    filter();
}

bool CommandPalette::eventFilter(QObject *, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    const bool movesInList =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return movesInList && QCoreApplication::sendEvent(m_list, event);
}

void CommandPalette::filter()
{
    constexpr qsizetype mostShown = 200;
    QList<std::pair<int, qsizetype>> found;
    for (qsizetype position = 0; position < m_entries.size(); ++position) {
        if (const std::optional<int> rank = rankOf(m_entries[position], m_search->text().simplified()))
            found.append({*rank, position});
    }
    std::ranges::sort(found);
    m_list->clear();
    for (const auto &[rank, position] : found.mid(0, mostShown)) {
        const Entry &entry = m_entries[position];
        auto *item = new QListWidgetItem(entry.icon, entry.text, m_list);
        item->setData(positionRole, position);
        item->setData(noteRole, joinWithDots({entry.shortcut, entry.kind}));
    }
    m_list->setCurrentRow(0);
    if (found.isEmpty()) {
        auto *hint = new QListWidgetItem(tr("Nothing matches."), m_list);
        hint->setFlags(Qt::NoItemFlags);
        hint->setForeground(toneColor(Tone::Muted));
    }
}

void CommandPalette::performCurrent()
{
    if (const QListWidgetItem *item = m_list->currentItem()) {
        // The entry runs after the palette has closed, since it may open a dialog or move the focus.
        QMetaObject::invokeMethod(parent(), m_entries[item->data(positionRole).toInt()].perform, Qt::QueuedConnection);
        close();
    }
}

} // namespace flowbench::ui
