#pragma once

#include "core/databricks/auth/sign_in.h"
#include "ui/databricks/remote_dialog.h"

namespace flowbench::ui {

/// Signs in to a profile's workspace, or makes a profile for a new one.
class SignInDialog : public RemoteDialog {
    Q_OBJECT

public:
    SignInDialog(Workbench &bench, LatestWork &work, QWidget *parent, const QString &profile);

signals:
    void signedIn(const flowbench::ProfileSummary &profile);

private:
    [[nodiscard]] std::optional<ProfileSummary> knownProfile() const;
    void followName();
    void start();
    void openPage(const QUrl &page);
    void finish(const QString &name, const Result<SignedIn> &outcome);

    QComboBox *m_name;
    QLineEdit *m_host = nullptr;
    QLineEdit *m_page;
    QPushButton *m_start = nullptr;
};

} // namespace flowbench::ui
