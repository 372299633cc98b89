#pragma once

#include "core/databricks/auth/config_file.h"
#include "core/databricks/auth/workspace_address.h"

#include <QProcessEnvironment>

#include <chrono>

namespace flowbench {

/// Unless the file has a profile of this name, it stands for the environment alone.
inline constexpr QStringView environmentProfile = u"environment";

/// A section of the file, with its gaps filled from the environment and its way of signing in settled.
struct Profile {
    enum class Method {
        PersonalToken,
        ServicePrincipal,
        AzureServicePrincipal,
        AzureCli,
        DatabricksCli,
        Browser,
        AnyLogin, ///< It names no way, so any that the user has logged in by.
    };

    QString name;
    WorkspaceAddress address;
    Method method = Method::AnyLogin;
    TextMap values;
    QStringList keysFromEnvironment;
    QStringList ignoredVariables; ///< Credentials in the environment that are not known to be for this host.
    bool isInFile = false;
    std::optional<std::chrono::milliseconds> httpTimeout;
    std::optional<std::chrono::milliseconds> retryTimeout;

    [[nodiscard]] QString value(QStringView key) const { return values.value(key.toString()); }
    [[nodiscard]] bool hasHostInFile() const { return !keysFromEnvironment.contains(u"host"); }
    [[nodiscard]] bool signsInByBrowser() const;
};

[[nodiscard]] Result<Profile> profileNamed(const QString &name);
[[nodiscard]] Result<Profile> findProfile(const ConfigFile &file, const QString &name);
[[nodiscard]] Result<Profile> resolveProfile(const ConfigSection &section);

/// Without the sign-in variables that the profile did not take. Another program might prefer them.
[[nodiscard]] QProcessEnvironment
environmentFor(const Profile &profile, QProcessEnvironment environment = QProcessEnvironment::systemEnvironment());

/// Whether it can stand in a header as it is.
[[nodiscard]] bool isHeaderWord(const QString &text);

} // namespace flowbench
