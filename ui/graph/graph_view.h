#pragma once

#include "ui/graph/graph_scene.h"

#include <QGraphicsView>

namespace flowbench::ui {

/// Pans, zooms and picks tasks. The graph stays fitted to the view until the user moves it.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    GraphView();

    [[nodiscard]] GraphScene &graph() const { return *m_graph; }
    [[nodiscard]] qreal zoom() const { return transform().m11(); }

    /// Returns the part of the scene that is visible.
    [[nodiscard]] QRectF visibleSceneRect() const { return mapToScene(viewport()->rect()).boundingRect(); }
    void lookAt(const QPointF &place);
    void fit();
    /// Like fit(), but zooms in on the start of a graph that would be too small to read.
    void fitLegibly();
    void zoomIn();
    void zoomOut();
    /// Brings the task into view, and makes it the start for the arrow keys.
    void setCurrentTask(const QString &key);

signals:
    /// `key` is empty if the user clicked the background or pressed Escape.
    void taskPicked(const QString &key);
    /// The picked task was double-clicked.
    void taskOpened();
    void visibleRectChanged();

protected:
    void drawBackground(QPainter *painter, const QRectF &rect) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void zoomBy(qreal factor, const QPoint &fixedPoint);
    [[nodiscard]] qreal fittingZoom() const;
    [[nodiscard]] QString taskAt(const QPoint &position) const;

    GraphScene *m_graph;
    QString m_currentKey;
    QPoint m_pressedAt;
    enum class FitMode { Free, Whole, Legible };
    FitMode m_fitMode = FitMode::Whole;
};

} // namespace flowbench::ui
