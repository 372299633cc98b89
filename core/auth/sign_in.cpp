#include "core/auth/sign_in.h"

#include "core/auth/token_sources.h"

namespace flowbench {
namespace {

constexpr QStringView workspaceIdHeader = u"X-Databricks-Workspace-Id";

Result<Profile> profileNamed(const QString &name)
{
    return readConfigFile().and_then([&](const ConfigFile &file) { return findProfile(file, name); });
}

Result<Connection> connectionFor(const Profile &profile, const std::stop_token &stop)
{
    Connection connection{profile.address.host, profile.name, tokensFor(profile), {}, profile.value(u"warehouse_id")};
    if (!profile.address.workspaceId.isEmpty())
        connection.headers.insert(workspaceIdHeader.toString(), profile.address.workspaceId);
    if (const QString id = profile.value(u"azure_workspace_resource_id"); !id.isEmpty())
        connection.headers.insert(u"X-Databricks-Azure-Workspace-Resource-Id"_s, id);
    return connection.tokens->token(stop).map([&](const QByteArray &) { return connection; });
}

QString shown(const WorkspaceAddress &address)
{
    return address.host.toString() + (address.workspaceId.isEmpty() ? QString() : u"/?o="_s + address.workspaceId);
}

} // namespace

Result<QList<ProfileSummary>> listProfiles()
{
    return readConfigFile().map([](ConfigFile file) {
        if (!file.profile(environmentProfile.toString()) && !qEnvironmentVariableIsEmpty("DATABRICKS_HOST"))
            file.profiles.append({environmentProfile.toString()});
        QList<ProfileSummary> summaries;
        for (const ConfigSection &section : std::as_const(file.profiles)) {
            // The Databricks CLI starts its file with an empty [DEFAULT].
            if (section.name.isEmpty() || (section.name == u"DEFAULT" && section.values.isEmpty()))
                continue;
            // A faulty one is listed too, so that choosing it tells what is wrong.
            const Result<Profile> profile = resolveProfile(section);
            const WorkspaceAddress address =
                profile ? profile->address : readAddress(section.values[u"host"_s].text).value_or(WorkspaceAddress());
            summaries.append({section.name, address.host, profile && profile->signsInByBrowser()});
        }
        return summaries;
    });
}

Result<Connection> connectTo(const QString &profile, const std::stop_token &stop)
{
    return profileNamed(profile).and_then([&](const Profile &found) { return connectionFor(found, stop); });
}

Result<> requireHost(const Connection &connection, const QString &targetHost)
{
    if (targetHost.trimmed().isEmpty())
        return {};
    const Result<WorkspaceAddress> target = readAddress(targetHost);
    if (!target)
        return badInput(Tr::tr("The target's workspace.host cannot be used. %1").arg(target.error().message));
    const WorkspaceAddress own{originOf(connection.host), connection.headers.value(workspaceIdHeader.toString())};
    if (own.isSameWorkspace(*target))
        return {};
    return badInput(Tr::tr("The profile '%1' is for %2, but the target is for %3. Choose another profile or target.")
                        .arg(connection.profile, shown(own), shown(*target)));
}

Result<SignedIn> logIn(const Login &, const std::stop_token &)
{
    return fail(Error::Kind::Unavailable, Tr::tr("Only profiles with a personal token can be used."));
}

} // namespace flowbench
