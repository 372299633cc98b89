#pragma once

#include <QWidget>

class QLineEdit;
class QStringListModel;

namespace flowbench::ui {

class Workbench;

/// Selects a task by a part of its key.
class TaskFinder : public QWidget {
    Q_OBJECT

public:
    explicit TaskFinder(Workbench &bench);

signals:
    void found();

private:
    void pick(const QString &text);

    Workbench &m_bench;
    QLineEdit *m_edit;
    QStringListModel *m_keys;
};

} // namespace flowbench::ui
