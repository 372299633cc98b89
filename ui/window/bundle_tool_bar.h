#pragma once

#include <QToolBar>

class QComboBox;

namespace flowbench::ui {

class TextLabel;
class Workbench;

/// Names the bundle, and holds its target and workspace boxes. It is tinted while Databricks is chosen. The window
/// adds the actions.
class BundleToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit BundleToolBar(Workbench &bench);

    QAction *addButton(QAction *action, const QString &objectName, Qt::ToolButtonStyle style);
    /// While Databricks is chosen, it leaves its room to the host's name.
    void addLocalButton(QAction *action, const QString &objectName);
    /// The host's name, or else empty room.
    void addStretch();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();

    Workbench &m_bench;
    TextLabel *m_name;
    QComboBox *m_target;
};

} // namespace flowbench::ui
