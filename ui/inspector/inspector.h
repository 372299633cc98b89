#pragma once

#include "ui/inspector/form.h"

#include <QWidget>

class QTabWidget;

namespace flowbench::ui {

class FormView;
class TextLabel;
class Workbench;

/// The forms that edit the scenario: the selected task, the job, the data and the expectations.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workbench &bench);

    [[nodiscard]] QAction *resetAction() const { return m_reset; }
    [[nodiscard]] QSize sizeHint() const override { return {310, 400}; }

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void refresh();
    [[nodiscard]] QJsonValue receivedValues() const;
    [[nodiscard]] static QString expectHint();
    [[nodiscard]] Form judgedExpectForm() const;
    void askForMissingValues();

    Workbench &m_bench;
    QTabWidget *m_tabs;
    FormView *m_task;
    FormView *m_job;
    FormView *m_data;
    FormView *m_expect;
    TextLabel *m_changes;
    QAction *m_reset;
    FormView *m_faulty = nullptr; ///< The first form that shows an error.
    QJsonValue m_received;        ///< The received parameters that the task form shows.
};

} // namespace flowbench::ui
