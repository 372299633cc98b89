#pragma once

#include "core/model/jobs/trigger_preview.h"
#include "ui/triggers/time_scale.h"

#include <QWidget>

namespace flowbench::ui {

/// A time line with lanes on which the user places data changes, above lanes with the runs that a trigger would fire.
class TriggerTimeline : public QWidget {
    Q_OBJECT

public:
    TriggerTimeline();

    /// Makes a lane for each table; an empty name makes one for files. Changing the lanes drops the placed changes.
    void setSources(const QStringList &tables);
    /// Changes beyond the scale's end are hidden but kept, in case a longer scale is set.
    void setScale(const TimeScale &scale);
    void setRuns(const QList<PreviewedRun> &runs);

    [[nodiscard]] const TimeScale &scale() const { return m_scale; }
    /// Returns the changes that lie within the scale.
    [[nodiscard]] QList<DataChange> changes() const;
    [[nodiscard]] bool hasSelection() const { return m_selected >= 0; }
    [[nodiscard]] QPoint pointAt(qint64 timeMs, int lane) const;

    /// Adds a change a little after the selected one, or else a little after the start.
    void addChange();
    void removeSelected();

signals:
    void changesEdited();
    void selectionChanged();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    struct Change {
        qint64 offsetMs = 0;
        int lane = 0;

        auto operator<=>(const Change &) const = default;
    };

    [[nodiscard]] QStringList laneNames() const;
    [[nodiscard]] QRect plot() const;
    [[nodiscard]] int laneHeight() const;
    [[nodiscard]] int laneAt(int y) const;
    [[nodiscard]] Change placeAt(const QPoint &point) const;
    [[nodiscard]] QPoint pointOf(const Change &change) const;
    [[nodiscard]] qsizetype changeAt(const QPoint &point) const;
    [[nodiscard]] qsizetype shownCount() const;
    [[nodiscard]] QString describe(const Change &change) const;
    [[nodiscard]] QString toolTipAt(const QPoint &point) const;
    void insert(Change change);
    void moveSelected(const Change &to);
    void select(qsizetype index);
    void fitHeight();
    void paintGrid(QPainter &painter) const;
    void paintRuns(QPainter &painter) const;
    void paintChanges(QPainter &painter) const;

    TimeScale m_scale;
    QStringList m_sources;
    QList<Change> m_changes; ///< Sorted by time.
    qsizetype m_selected = -1;
    std::optional<QPoint> m_dragOffset; ///< During a drag, the offset from the pointer to the dragged change.
    QList<PreviewedRun> m_runs;
    QList<int> m_laneOfRun;
    QStringList m_runLanes;
};

} // namespace flowbench::ui
