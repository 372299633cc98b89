#include "ui/triggers/trigger_timeline.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/triggers/trigger_wording.h"

#include <QPainter>

// From the top, the rows are: the axis, a lane for each source of changes, the trigger's lane, and the runs' lanes.
namespace flowbench::ui {
namespace {

constexpr int margin = 10;
constexpr int markSide = 14;

QRect markAround(const QPoint &centre)
{
    return {centre - QPoint(markSide / 2, markSide / 2), QSize(markSide, markSide)};
}

} // namespace

QStringList TriggerTimeline::laneNames() const
{
    return (m_sources == QStringList{QString()} ? QStringList{tr("Files")} : m_sources) + QStringList{tr("Trigger")}
           + m_runLanes;
}

int TriggerTimeline::laneHeight() const
{
    return fontMetrics().height() + 12;
}

void TriggerTimeline::fitHeight()
{
    setFixedHeight(plot().bottom() + 2);
}

QRect TriggerTimeline::plot() const
{
    const QStringList names = laneNames();
    int widest = 0;
    for (const QString &name : names)
        widest = std::max(widest, fontMetrics().horizontalAdvance(name));
    const int left = std::min(widest, width() / 4) + 3 * margin;
    return {left, laneHeight(), std::max(1, width() - left - 2 * margin), int(names.size()) * laneHeight()};
}

int TriggerTimeline::laneAt(int y) const
{
    return y < laneHeight() ? -1 : y / laneHeight() - 1;
}

QPoint TriggerTimeline::pointAt(qint64 timeMs, int lane) const
{
    const double share = std::clamp(double(timeMs - m_scale.fromMs) / double(m_scale.spanMs), 0.0, 1.0);
    const QRect area = plot();
    return {area.left() + qRound(share * area.width()), area.top() + lane * laneHeight() + laneHeight() / 2};
}

QPoint TriggerTimeline::pointOf(const Change &change) const
{
    return pointAt(m_scale.fromMs + change.offsetMs, change.lane);
}

void TriggerTimeline::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintGrid(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRuns(painter);
    paintChanges(painter);
}

void TriggerTimeline::paintGrid(QPainter &painter) const
{
    const QRect area = plot();
    const QStringList names = laneNames();
    for (int lane = 0; lane < names.size(); ++lane) {
        const QRect strip(area.left(), area.top() + lane * laneHeight(), area.width(), laneHeight());
        if (lane < m_sources.size())
            painter.fillRect(strip.adjusted(0, 2, 0, -2), tint(Tone::Accent, hasFocus() ? 0.16F : 0.08F));
        const QRect label(margin, strip.top(), area.left() - 2 * margin, strip.height());
        painter.setPen(toneColor(Tone::Plain));
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(names[lane], Qt::ElideLeft, label.width()));
    }
    painter.fillRect(0, height() - 1, width(), 1, borderColor());

    const int labelRoom = fontMetrics().horizontalAdvance(u"Wed 30 May"_s) + margin;
    for (const auto &[timeMs, label] : m_scale.ticks(area.width() / labelRoom)) {
        const int x = pointAt(timeMs, 0).x();
        painter.fillRect(x, area.top() - 3, 1, area.height() + 3, borderColor());
        const int labelWidth = fontMetrics().horizontalAdvance(label);
        painter.setPen(toneColor(Tone::Muted));
        painter.drawText(QRect(std::min(x - labelWidth / 2, width() - labelWidth - 2), 0, labelWidth + 2, area.top()),
                         Qt::AlignVCenter, label);
    }
}

void TriggerTimeline::paintRuns(QPainter &painter) const
{
    const int firingLane = int(m_sources.size());
    for (qsizetype index = 0; index < m_runs.size(); ++index) {
        const PreviewedRun &run = m_runs[index];
        const Appearance look = outcomeLook(run.outcome);
        const QPoint fired = pointAt(run.firedMs, firingLane);
        painter.setPen(QPen(tint(Tone::Accent, 0.5F), 1));
        for (const qsizetype change : run.changes) {
            if (change < shownCount())
                painter.drawLine(pointOf(m_changes[change]), fired - QPoint(0, markSide / 2));
        }
        paintIcon(painter, look.icon, markAround(fired), toneColor(look.tone));
        if (run.outcome == PreviewedRun::Outcome::Skipped || run.startMs > m_scale.untilMs())
            continue;

        const int lane = firingLane + 1 + m_laneOfRun[index];
        const QPoint start = pointAt(run.startMs, lane) - QPoint(0, markSide / 2);
        if (run.outcome == PreviewedRun::Outcome::Queues) {
            painter.setPen(QPen(toneColor(look.tone), 1, Qt::DashLine));
            painter.drawLine(fired + QPoint(0, markSide / 2), start);
        }
        painter.setPen(toneColor(look.tone));
        painter.setBrush(tint(look.tone, 0.3F));
        const int length = std::max(3, pointAt(run.endMs, lane).x() - start.x() - 1);
        painter.drawRoundedRect(QRectF(start, QSize(length, markSide)).translated(0.5, 0.5), 2, 2);
    }
}

void TriggerTimeline::paintChanges(QPainter &painter) const
{
    for (qsizetype index = 0; index < shownCount(); ++index) {
        const bool isSelected = index == m_selected;
        const qreal radius = isSelected ? 7 : 5;
        painter.setPen(QPen(toneColor(Tone::Accent), 1.5));
        painter.setBrush(isSelected ? toneColor(Tone::Accent) : tint(Tone::Accent, 0.35F));
        painter.drawEllipse(QPointF(pointOf(m_changes[index])), radius, radius);
    }
}

} // namespace flowbench::ui
