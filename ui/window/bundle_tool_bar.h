#pragma once

#include <QToolBar>

class QComboBox;

namespace flowbench::ui {

class TextLabel;
class Workbench;

/// The toolbar with the bundle's name and the target and workspace boxes. It is tinted while Databricks is chosen.
/// Menus adds the actions.
class BundleToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit BundleToolBar(Workbench &bench);

    QAction *addButton(QAction *action, const QString &objectName, Qt::ToolButtonStyle style);
    /// Adds a button that is hidden while Databricks is chosen, to make room for the host's name.
    void addLocalButton(QAction *action, const QString &objectName);
    /// Adds an expanding label, which shows the host's name while Databricks is chosen.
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
