#include "ui/timeline/gantt_column.h"

#include "ui/common/wording.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

#include <array>

namespace flowbench::ui {
namespace {

class Axis {
public:
    Axis(const QRect &cell, qint64 lengthMs)
        : m_left(cell.left() + 8), m_width(std::max(cell.width() - 16, 1)), m_lengthMs(std::max<qint64>(lengthMs, 1))
    {
    }

    [[nodiscard]] qreal x(qint64 ms) const { return m_left + qreal(m_width) * qreal(ms) / qreal(m_lengthMs); }

    /// Returns round times for the ticks, far enough apart for a label after each.
    [[nodiscard]] QList<qint64> ticks() const
    {
        constexpr std::array steps{1,    2,    5,      10,     20,     50,      100,     200,     500,      1000,
                                   2000, 5000, 10'000, 30'000, 60'000, 120'000, 300'000, 600'000, 1'800'000};
        const qint64 least = m_lengthMs * 90 / m_width;
        const auto *found = std::ranges::upper_bound(steps, least, std::less<qint64>());
        constexpr qint64 hour = 3'600'000;
        const qint64 step = found != steps.end() ? *found : (least / hour + 1) * hour;
        QList<qint64> all;
        for (qint64 ms = 0; ms <= m_lengthMs; ms += step)
            all.append(ms);
        return all;
    }

private:
    int m_left;
    int m_width;
    qint64 m_lengthMs;
};

class AxisHeader : public QHeaderView {
public:
    AxisHeader(const TimeLanes &lanes, QWidget *parent) : QHeaderView(Qt::Horizontal, parent), m_lanes(lanes)
    {
        setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        setStretchLastSection(true);
    }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int index) const override
    {
        painter->save();
        QHeaderView::paintSection(painter, rect, index);
        painter->restore();
        if (index != count() - 1)
            return;
        const Axis axis(rect, m_lanes.lengthMs);
        painter->setPen(toneColor(Tone::Muted));
        for (const qint64 ms : axis.ticks()) {
            const QString label = ms == 0 ? u"0"_s : durationText(ms);
            const QRect room(QPoint(int(axis.x(ms)) + 3, rect.top()), rect.bottomRight());
            painter->fillRect(room.left() - 3, rect.bottom() - 6, 1, 6, borderColor());
            if (fontMetrics().horizontalAdvance(label) < room.width())
                painter->drawText(room, Qt::AlignVCenter, label);
        }
    }

private:
    const TimeLanes &m_lanes;
};

class BarDelegate : public QStyledItemDelegate {
public:
    BarDelegate(const TimeLanes &lanes, QObject *parent) : QStyledItemDelegate(parent), m_lanes(lanes) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QRect cell = option.rect;
        // The default selection colour would hide the bars' colours.
        if (option.state & QStyle::State_Selected)
            painter->fillRect(cell, tint(Tone::Accent, 0.16F));
        const Axis axis(cell, m_lanes.lengthMs);
        for (const qint64 ms : axis.ticks())
            painter->fillRect(int(axis.x(ms)), cell.top(), 1, cell.height(), tint(Tone::Muted, 0.14F));
        const TimeLane lane = m_lanes.lanes.value(index.row());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        for (const TimeSpan &span : lane.spans) {
            const qreal left = axis.x(span.fromMs);
            const qreal right = axis.x(span.toMs);
            const qreal middle = QRectF(cell).center().y();
            if (span.state == State::Waiting) {
                painter->setPen(QPen(toneColor(Tone::Muted), 2, Qt::DotLine, Qt::FlatCap));
                painter->drawLine(QPointF(left, middle), QPointF(right, middle));
                continue;
            }
            const qreal height = cell.height() * (lane.path.size() == 1 ? 0.56 : 0.36);
            painter->setPen(lane.isCritical ? QPen(toneColor(Tone::Plain), 1.5) : QPen(Qt::NoPen));
            painter->setBrush(tint(stateLook(span.state).tone, lane.isCritical ? 0.9F : 0.55F));
            painter->drawRoundedRect(QRectF(left, middle - height / 2, std::max(right - left, 3.0), height), 2, 2);
        }
        painter->restore();
    }

private:
    const TimeLanes &m_lanes;
};

} // namespace

void drawLastColumnAsChart(QTableView &table, const TimeLanes &lanes)
{
    auto *header = new AxisHeader(lanes, &table);
    header->setResizeContentsPrecision(table.horizontalHeader()->resizeContentsPrecision());
    table.setHorizontalHeader(header);
    table.setItemDelegateForColumn(table.model()->columnCount() - 1, new BarDelegate(lanes, &table));
}

} // namespace flowbench::ui
