#include "core/databricks/auth/sign_in.h"

#include "core/databricks/auth/profile_connection.h"
#include "core/databricks/auth/token_sources.h"

namespace flowbench {

Result<QList<ProfileSummary>> listProfiles()
{
    ConfigFile file = TRY(readConfigFile());
    if (!file.profile(environmentProfile.toString()) && !qEnvironmentVariableIsEmpty("DATABRICKS_HOST"))
        file.profiles.append({environmentProfile.toString()});
    QList<ProfileSummary> summaries;
    for (const ConfigSection &section : std::as_const(file.profiles)) {
        // The Databricks CLI starts its file with an empty [DEFAULT].
        if (section.name.isEmpty() || (section.name == u"DEFAULT" && section.values.isEmpty()))
            continue;
        // An invalid profile is listed too, so that the user sees its error on choosing it.
        const Result<Profile> profile = resolveProfile(section);
        const WorkspaceAddress address =
            profile ? profile->address : readAddress(section.values[u"host"_s].text).value_or(WorkspaceAddress());
        summaries.append({section.name, address.host, profile && profile->signsInByBrowser()});
    }
    return summaries;
}

Result<Connection> connectTo(const QString &profile, const std::stop_token &stop)
{
    return connectionFor(TRY(profileNamed(profile)), stop);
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
                        .arg(connection.profile, own.text(), target->text()));
}

Result<Command> withSignIn(Command command, const Connection &connection, const std::stop_token &stop)
{
    const Profile profile = TRY(profileNamed(connection.profile));
    if (profile.address.host != connection.host)
        return badInput(Tr::tr("The host of the profile '%1' has changed meanwhile.").arg(connection.profile));
    if (!isOwnSignIn(*connection.tokens)) {
        command.environment = environmentFor(profile, command.environment);
        if (profile.isInFile)
            command.arguments << u"--profile"_s << profile.name;
        return command;
    }
    // The CLI cannot renew a token from the environment, so it is given a fresh one.
    TokenSource &tokens = *connection.tokens;
    const QByteArray old = TRY(tokens.token(stop));
    const QByteArray token = TRY(tokens.discard(old) ? tokens.token(stop) : old);
    QProcessEnvironment &environment = command.environment = environmentFor({}, command.environment);
    environment.insert(u"DATABRICKS_HOST"_s, connection.host.toString());
    environment.insert(u"DATABRICKS_TOKEN"_s, QString::fromLatin1(token));
    environment.insert(u"DATABRICKS_AUTH_TYPE"_s, u"pat"_s);
    if (!profile.address.workspaceId.isEmpty())
        environment.insert(u"DATABRICKS_WORKSPACE_ID"_s, profile.address.workspaceId);
    return command;
}

} // namespace flowbench
