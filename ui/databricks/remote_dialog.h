#pragma once

#include "ui/common/banner.h"
#include "ui/common/latest_work.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;

namespace flowbench::ui {

class Workbench;

/// The base of dialogs that start work on a workspace, with a banner for its progress. Closing one stops the work.
class RemoteDialog : public QDialog {
    Q_OBJECT

protected:
    /// `work` must outlive the dialog, so that closing the dialog does not wait for the thread.
    RemoteDialog(Workbench &bench, LatestWork &work, QWidget *parent, const QString &objectName, const QString &title);

    /// The add functions append their widgets from top to bottom.
    void addIntroduction(const QString &text);
    QComboBox *addProfileBox();
    QLineEdit *addEdit(const QString &objectName, const QString &label, const QString &placeholder);
    void addField(const QString &label, QWidget *field);
    /// Adds a widget below the banner.
    void addBody(QWidget *body, int stretch = 0);
    /// The first button that is added becomes the default button.
    QPushButton *addButton(const QString &objectName, const QString &text);

    [[nodiscard]] QString profile() const;
    [[nodiscard]] Workbench &bench() const { return m_bench; }
    [[nodiscard]] LatestWork &work() const { return m_work; }

    /// Disables the form until showOutcome() or showFailure() is called.
    void showBusy(const QString &text);
    void showOutcome(const Appearance &look, const QString &details = {});
    /// Shows the error, and offers to sign in if the request was unauthorized.
    void showFailure(const QString &heading, const Error &error);

private:
    void listProfiles();
    void setBusy(bool isBusy);

    Workbench &m_bench;
    LatestWork &m_work;
    QWidget *m_fields;
    QFormLayout *m_form;
    Banner *m_banner;
    QBoxLayout *m_body;
    QWidget *m_buttons;
    QPushButton *m_signIn;
    QPushButton *m_close;
    QComboBox *m_profile = nullptr;
};

} // namespace flowbench::ui
