#pragma once

#include <QToolBar>

class QComboBox;

namespace flowbench::ui {

class TextLabel;
class Workbench;

/// Names the bundle and holds its target box. The window adds the actions.
class BundleToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit BundleToolBar(Workbench &bench);

    void addButton(QAction *action, const QString &objectName, Qt::ToolButtonStyle style);
    void addStretch();

private:
    void refresh();

    Workbench &m_bench;
    TextLabel *m_name;
    QComboBox *m_target;
};

} // namespace flowbench::ui
