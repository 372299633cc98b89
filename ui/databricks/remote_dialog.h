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

/// A form whose button starts work on a workspace, with a banner for how that goes. Closing it stops the work.
class RemoteDialog : public QDialog {
    Q_OBJECT

protected:
    /// `work` outlives it, so that closing waits for nothing.
    RemoteDialog(Workbench &bench, LatestWork &work, QWidget *parent, const QString &objectName, const QString &title);

    /// These go from top to bottom.
    void addIntroduction(const QString &text);
    QComboBox *addProfileBox();
    QLineEdit *addEdit(const QString &objectName, const QString &label, const QString &placeholder);
    void addField(const QString &label, QWidget *field);
    /// Below the banner.
    void addBody(QWidget *body, int stretch = 0);
    /// The first is the default.
    QPushButton *addButton(const QString &objectName, const QString &text);

    [[nodiscard]] QString profile() const;
    [[nodiscard]] Workbench &bench() const { return m_bench; }
    [[nodiscard]] LatestWork &work() const { return m_work; }

    /// The form is locked until one of the other two is called.
    void showBusy(const QString &text);
    void showOutcome(const Look &look, const QString &details = {});
    /// Offers to sign in, where that would help.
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
