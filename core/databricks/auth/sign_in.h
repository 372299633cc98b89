#pragma once

#include "core/common/base/process.h"
#include "core/run/client/connection.h"

namespace flowbench {

/// The parts of a profile that are safe to display.
struct ProfileSummary {
    QString name;
    QUrl host;
    bool signsInByBrowser = false;
};

/// Returns the file's profiles in order, then `environment` if DATABRICKS_HOST is set. Makes no network calls.
[[nodiscard]] Result<QList<ProfileSummary>> listProfiles();

/// Connects and fetches a first token, without ever opening a browser. Returns `BadInput` for an invalid profile, and
/// `Unauthorized` if the user has to call logIn(). Blocks.
[[nodiscard]] Result<Connection> connectTo(const QString &profile, const std::stop_token &stop);

/// Fails if the connection is to a workspace other than `targetHost`. An empty `targetHost` accepts any.
[[nodiscard]] Result<> requireHost(const Connection &connection, const QString &targetHost);

/// Makes a Databricks CLI command use the connection's workspace and user. It passes `--profile`, or environment
/// variables if the CLI could not find the sign-in itself. Blocks.
[[nodiscard]] Result<Command> withSignIn(Command command, const Connection &connection, const std::stop_token &stop);

struct Login {
    QString profile;
    QString host; ///< Needed only for a profile that does not exist yet.
    std::function<void(const QUrl &page)> openPage;
};

struct SignedIn {
    QString user;
    QUrl host;
    QStringList warnings;
};

/// Signs in, through the browser where the profile needs that, and asks the workspace who the user is. Blocks.
[[nodiscard]] Result<SignedIn> logIn(const Login &login, const std::stop_token &stop);

/// Removes what logIn() stored. Returns false if there was nothing. Blocks.
[[nodiscard]] Result<bool> logOut(const Login &login, const std::stop_token &stop);

} // namespace flowbench
