#pragma once

#include "core/common/base/process.h"
#include "core/run/client/connection.h"

namespace flowbench {

/// What may be shown of a profile.
struct ProfileSummary {
    QString name;
    QUrl host;
    bool signsInByBrowser = false;
};

/// In the file's order, then `environment` if DATABRICKS_HOST is set. Reads only the file and the environment.
[[nodiscard]] Result<QList<ProfileSummary>> listProfiles();

/// Gets a first token, and never opens a browser. A wrong profile is `BadInput`; where only logIn() can help, the error
/// is `Unauthorized`. Blocks.
[[nodiscard]] Result<Connection> connectTo(const QString &profile, const std::stop_token &stop);

/// Refuses a connection to another workspace than `targetHost`, which may be empty.
[[nodiscard]] Result<> requireHost(const Connection &connection, const QString &targetHost);

/// Makes a call of the Databricks CLI go to that workspace as that user: by `--profile`, or by the environment where
/// the CLI could not find the sign-in. Blocks.
[[nodiscard]] Result<Command> withSignIn(Command command, const Connection &connection, const std::stop_token &stop);

struct Login {
    QString profile;
    QString host; ///< For a profile that does not exist yet.
    std::function<void(const QUrl &page)> openPage;
};

struct SignedIn {
    QString user;
    QUrl host;
    QStringList warnings;
};

/// Signs in, through the browser where the profile needs that, and asks the workspace who the user is. Blocks.
[[nodiscard]] Result<SignedIn> logIn(const Login &login, const std::stop_token &stop);

/// Removes what logIn() stored; false if there was nothing. Blocks.
[[nodiscard]] Result<bool> logOut(const Login &login, const std::stop_token &stop);

} // namespace flowbench
