#pragma once

#include <QWidget>

namespace flowbench::ui {

class GraphView;

/// An overview in a corner of the view, shown while part of the graph is out of sight. A click or drag pans the view.
class Minimap : public QWidget {
public:
    explicit Minimap(GraphView &view);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    void follow();
    [[nodiscard]] QTransform fromScene() const;

    GraphView &m_view;
};

} // namespace flowbench::ui
