#pragma once

#include "core/common/base/yaml.h"
#include "core/results/record/run_record.h"

#include <QWidget>

class QPushButton;
class QToolButton;

namespace flowbench::ui {

class TextLabel;
class Workbench;

/// The buttons below a task's error: they add the missing input to the scenario, and expand the full trace.
class ErrorActions : public QWidget {
    Q_OBJECT

public:
    explicit ErrorActions(Workbench &bench);

    /// Hides itself when there is nothing to do.
    void present(const std::optional<TaskError> &error);
    [[nodiscard]] bool isUnfolded() const;

signals:
    void foldChanged();

private:
    void giveFile(const QString &path);
    void give(const yaml::Node &value);

    Workbench &m_bench;
    TaskError m_error;
    TextLabel *m_offer;
    QPushButton *m_fromFile;
    QPushButton *m_fromFolder;
    QPushButton *m_fromGrid;
    QPushButton *m_pull;
    QToolButton *m_fold;
};

} // namespace flowbench::ui
