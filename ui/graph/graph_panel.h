#pragma once

#include "ui/common/widgets.h"

#include <QTimer>

namespace flowbench::ui {

class GraphView;
class Workbench;

/// The job's graph, with the actions that work on it. Their single-key shortcuts count while it has the focus.
class GraphPanel : public Panel {
    Q_OBJECT

public:
    explicit GraphPanel(Workbench &bench);

    void addToContextMenu(QAction *action);

    [[nodiscard]] QList<QAction *> taskActions() const { return m_taskActions; }
    [[nodiscard]] const QList<QAction *> &zoomActions() const { return m_zoomActions; }

private:
    QAction *addGraphAction(const QString &objectName, const QString &text, const QList<QKeySequence> &keys);
    void addZoomControls();
    void refresh();

    Workbench &m_bench;
    GraphView *m_view;
    QList<QAction *> m_taskActions;
    QList<QAction *> m_zoomActions;
    QTimer m_clock;
};

} // namespace flowbench::ui
