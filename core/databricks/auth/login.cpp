#include "core/databricks/auth/sign_in.h"

#include "core/databricks/auth/browser_sign_in.h"
#include "core/databricks/auth/profile_connection.h"
#include "core/databricks/auth/sign_in_http.h"
#include "core/run/client/current_user.h"
#include "core/run/client/rest_client.h"

namespace flowbench {
namespace {

struct LoginProfile {
    Profile profile;
    TextMap newSection; ///< To be added to the file once the sign-in has worked.
};

Result<LoginProfile> newProfile(const QString &name, const WorkspaceAddress &address)
{
    TextMap values{{u"host"_s, address.host.toString()},
                   {u"workspace_id"_s, address.workspaceId},
                   {u"account_id"_s, address.accountId}};
    values.removeIf([](const TextMap::iterator &entry) { return entry.value().isEmpty(); });
    ConfigSection section{name};
    for (const auto &[key, value] : std::as_const(values).asKeyValueRange())
        section.values.insert(key, {value});
    TRY(checkProfileName(name));
    const Profile profile = TRY(resolveProfile(section));
    return LoginProfile{profile, values};
}

Result<LoginProfile> profileFor(const Login &login)
{
    const ConfigFile file = TRY(readConfigFile());
    if (login.host.isEmpty())
        return LoginProfile{TRY(findProfile(file, login.profile))};
    const WorkspaceAddress address = TRY(readSignInAddress(login.host));
    if (!file.profile(login.profile))
        return newProfile(login.profile, address);
    const Profile found = TRY(findProfile(file, login.profile));
    if (found.address.isSameWorkspace(address))
        return LoginProfile{found};
    return badInput(Tr::tr("The profile '%1' is for another workspace, %2. Take another name, or edit the file.")
                        .arg(login.profile, found.address.text()),
                    file.profile(login.profile)->location);
}

/// Rejects a host of many workspaces if no id is given. It needs no token, so errors show before a browser opens.
Result<> requireOneWorkspace(const Profile &profile, const std::stop_token &stop)
{
    const QUrl url = profile.address.host.resolved(QUrl(u"/.well-known/databricks-config"_s));
    const HttpAnswer answer = TRY(getPublic(url, stop));
    const bool isShared =
        answer.json[u"oidc_endpoint"].toString().contains(u"/accounts/") && !answer.json.contains(u"workspace_id");
    if (isShared && profile.address.workspaceId.isEmpty())
        return badInput(Tr::tr("%1 serves many workspaces. Give the profile a workspace_id, or a host with ?o=ID.")
                            .arg(profile.address.text()));
    return {};
}

Result<QString> userOf(const Connection &connection, const std::stop_token &stop)
{
    RestClient rest(connection, stop);
    const Result<CurrentUser> me = currentUser(rest);
    if (me)
        return me->name;
    if (me.error().kind == Error::Kind::Cancelled)
        return cancelled();
    const bool isRefused = me.error().kind == Error::Kind::Unauthorized;
    const QString what = isRefused ? Tr::tr("%1 refused the sign-in of the profile '%2'. %3")
                                   : Tr::tr("%1 did not say who the profile '%2' is. %3");
    return fail(isRefused ? Error::Kind::Unauthorized : Error::Kind::Network,
                what.arg(connection.host.toString(), connection.profile, me.error().message));
}

} // namespace

Result<SignedIn> logIn(const Login &login, const std::stop_token &stop)
{
    const LoginProfile found = TRY(profileFor(login));
    const Profile &profile = found.profile;
    TRY(requireOneWorkspace(profile, stop));

    SignedIn signedIn{.host = profile.address.host};
    if (profile.values.contains(u"skip_verify"_s))
        signedIn.warnings.append(Tr::tr("skip_verify is ignored: Flowbench always checks certificates."));
    if (profile.signsInByBrowser()) {
        const StoredSignIn signIn = TRY(signInByBrowser(profile, login.openPage, stop));
        if (const Result<> stored = storeSignIn(profile, signIn, stop); !stored)
            signedIn.warnings.append(
                Tr::tr("No keychain took the sign-in, so it lasts only until this program ends. %1")
                    .arg(stored.error().message));
    }
    const Connection connection = TRY(connectionFor(profile, stop));
    signedIn.user = TRY(userOf(connection, stop));
    // The file may have changed while the browser was open.
    const LoginProfile now = TRY(profileFor(login));
    if (!now.newSection.isEmpty())
        TRY(appendProfile(profile.name, now.newSection));
    return signedIn;
}

Result<bool> logOut(const Login &login, const std::stop_token &stop)
{
    // With an explicit host, logout also finds the sign-in of a profile that has since been removed or changed.
    if (login.host.isEmpty())
        return forgetSignIn(TRY(profileNamed(login.profile)), stop);
    const WorkspaceAddress address = TRY(readAddress(login.host));
    return forgetSignIn({login.profile, address}, stop);
}

} // namespace flowbench
