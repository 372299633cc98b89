#include "ui/triggers/trigger_timeline.h"

#include "ui/common/widgets.h"
#include "ui/triggers/trigger_wording.h"

#include <QKeyEvent>
#include <QToolTip>

namespace flowbench::ui {
namespace {

constexpr int gripRadius = 8;
constexpr int longStep = 6;

} // namespace

TriggerTimeline::TriggerTimeline()
{
    named(this, u"triggerTimeline"_s, tr("Time line of changes and runs"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setRuns({});
}

void TriggerTimeline::setSources(const QStringList &tables)
{
    setFocusPolicy(tables.isEmpty() ? Qt::NoFocus : Qt::StrongFocus);
    if (std::exchange(m_sources, tables) == tables)
        return;
    m_changes.clear();
    select(-1);
    setRuns({});
}

void TriggerTimeline::setScale(const TimeScale &scale)
{
    m_scale = scale;
    select(m_selected < shownCount() ? m_selected : -1);
}

void TriggerTimeline::setRuns(const QList<PreviewedRun> &runs)
{
    constexpr qsizetype mostLanes = 6;
    m_runs = runs;
    m_laneOfRun.clear();
    // A run takes the first lane that is free when it starts.
    QList<qint64> freeFrom{0};
    for (const PreviewedRun &run : runs) {
        const auto isFree = [&](qint64 timeMs) { return timeMs <= run.startMs; };
        qsizetype lane = std::ranges::find_if(freeFrom, isFree) - freeFrom.begin();
        if (run.outcome == PreviewedRun::Outcome::Skipped)
            lane = 0;
        else if (lane == mostLanes)
            freeFrom[lane = std::ranges::min_element(freeFrom) - freeFrom.begin()] = run.endMs;
        else if (lane == freeFrom.size())
            freeFrom.append(run.endMs);
        else
            freeFrom[lane] = run.endMs;
        m_laneOfRun.append(int(lane));
    }
    m_runLanes = QStringList(freeFrom.size());
    m_runLanes.first() = tr("Running");
    fitHeight();
    update();
}

QList<DataChange> TriggerTimeline::changes() const
{
    QList<DataChange> shown;
    for (const Change &change : m_changes.first(shownCount()))
        shown.append({m_scale.fromMs + change.offsetMs, m_sources[change.lane]});
    return shown;
}

qsizetype TriggerTimeline::shownCount() const
{
    return std::ranges::upper_bound(m_changes, m_scale.spanMs, {}, &Change::offsetMs) - m_changes.begin();
}

void TriggerTimeline::addChange()
{
    const Change before = m_changes.value(m_selected);
    if (!m_sources.isEmpty())
        insert({before.offsetMs + longStep * m_scale.stepMs(), before.lane});
}

void TriggerTimeline::removeSelected()
{
    if (!hasSelection())
        return;
    m_changes.removeAt(m_selected);
    select(std::min(m_selected, shownCount() - 1));
    emit changesEdited();
}

void TriggerTimeline::insert(Change change)
{
    change = {std::clamp<qint64>(change.offsetMs, 0, m_scale.spanMs),
              std::clamp(change.lane, 0, int(m_sources.size()) - 1)};
    const qsizetype index = std::ranges::upper_bound(m_changes, change) - m_changes.begin();
    m_changes.insert(index, change);
    select(index);
    emit changesEdited();
}

void TriggerTimeline::moveSelected(const Change &to)
{
    if (!hasSelection() || m_changes[m_selected] == to)
        return;
    m_changes.removeAt(m_selected);
    insert(to);
}

void TriggerTimeline::select(qsizetype index)
{
    m_selected = index;
    setAccessibleDescription(hasSelection() ? describe(m_changes[index]) : QString());
    update();
    emit selectionChanged();
}

QString TriggerTimeline::describe(const Change &change) const
{
    const QString moment = m_scale.textOf(m_scale.fromMs + change.offsetMs);
    const QString &table = m_sources[change.lane];
    return table.isEmpty() ? tr("A file arrives at %1").arg(moment) : tr("%1 changes at %2").arg(table, moment);
}

TriggerTimeline::Change TriggerTimeline::placeAt(const QPoint &point) const
{
    const double offsetMs = double(point.x() - plot().left()) * double(m_scale.spanMs) / plot().width();
    return {qRound64(offsetMs / double(m_scale.stepMs())) * m_scale.stepMs(), laneAt(point.y())};
}

qsizetype TriggerTimeline::changeAt(const QPoint &point) const
{
    qsizetype nearest = -1;
    int least = gripRadius;
    for (qsizetype index = 0; index < shownCount(); ++index) {
        const int distance = std::abs(pointOf(m_changes[index]).x() - point.x());
        if (m_changes[index].lane == laneAt(point.y()) && distance <= least) {
            nearest = index;
            least = distance;
        }
    }
    return nearest;
}

QString TriggerTimeline::toolTipAt(const QPoint &point) const
{
    if (const qsizetype index = changeAt(point); index >= 0)
        return describe(m_changes[index]);
    const int lane = laneAt(point.y());
    if (point.x() < plot().left())
        return laneNames().value(lane);
    for (const PreviewedRun &run : lane < m_sources.size() ? QList<PreviewedRun>() : m_runs) {
        if (std::abs(pointAt(run.firedMs, lane).x() - point.x()) <= gripRadius)
            return joinWithDots({outcomeLook(run.outcome).word, tr("fires at %1").arg(m_scale.textOf(run.firedMs))});
    }
    return {};
}

bool TriggerTimeline::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
    return true;
}

void TriggerTimeline::keyPressEvent(QKeyEvent *event)
{
    const Change at = m_changes.value(m_selected);
    const qint64 step = m_scale.stepMs() * (event->modifiers() & Qt::ShiftModifier ? longStep : 1);
    const int direction = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Space:
    case Qt::Key_Insert:
        return addChange();
    case Qt::Key_Delete:
    case Qt::Key_Backspace:
        return removeSelected();
    case Qt::Key_Up:
    case Qt::Key_Down:
        return moveSelected({at.offsetMs, at.lane + direction});
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (hasSelection() && !(event->modifiers() & Qt::ControlModifier))
            return moveSelected({at.offsetMs + direction * step, at.lane});
        return select(std::min(std::max<qsizetype>(m_selected + direction, 0), shownCount() - 1));
    default:
        QWidget::keyPressEvent(event);
    }
}

void TriggerTimeline::mousePressEvent(QMouseEvent *event)
{
    const int lane = laneAt(event->pos().y());
    const bool isOnSource = lane >= 0 && lane < m_sources.size() && event->pos().x() >= plot().left();
    select(changeAt(event->pos()));
    if (event->button() == Qt::RightButton)
        removeSelected();
    else if (event->button() == Qt::LeftButton && !hasSelection() && isOnSource)
        insert(placeAt(event->pos()));
    const bool isHeld = event->button() == Qt::LeftButton && hasSelection();
    m_dragOffset =
        isHeld ? std::optional(QPoint(pointOf(m_changes[m_selected]).x() - event->pos().x(), 0)) : std::nullopt;
}

void TriggerTimeline::mouseMoveEvent(QMouseEvent *event)
{
    if (m_dragOffset && event->buttons() & Qt::LeftButton)
        moveSelected(placeAt(event->pos() + *m_dragOffset));
    else
        setCursor(changeAt(event->pos()) >= 0 ? Qt::SizeHorCursor : Qt::ArrowCursor);
}

} // namespace flowbench::ui
