#pragma once

#include <QWidget>

namespace flowbench::ui {

class GraphView;

/// The whole graph in a corner of its view, while only a part is in sight. A click or drag moves the view.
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
