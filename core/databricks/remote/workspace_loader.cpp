#include "core/databricks/remote/workspace_loader.h"

#include "core/databricks/auth/sign_in.h"
#include "core/databricks/remote/lookups.h"
#include "core/model/bundle/tree.h"
#include "core/run/client/current_user.h"

namespace flowbench {
namespace {

yaml::Node lookupNode(const Bundle &bundle, const QString &variable)
{
    return (*bundle.config)[u"variables"][variable][u"lookup"];
}

std::pair<QString, QString> lookupOf(const Bundle &bundle, const QString &variable)
{
    const yaml::Node lookup = lookupNode(bundle, variable);
    const QString kind = lookup.keys().value(0);
    return {kind, lookup[kind].text()};
}

Result<> requireHostOfProfile(const Connection &connection, const QString &profile, bool isHostNamed)
{
    const QList<ProfileSummary> profiles = TRY(listProfiles());
    const auto named = std::ranges::find(profiles, profile, &ProfileSummary::name);
    if (named != profiles.end() && !named->host.isEmpty())
        return requireHost(connection, named->host.toString());
    if (isHostNamed)
        return {};
    return badInput(Tr::tr("The target names the profile '%1', which is not set up here, so it cannot be told "
                           "whether %2 is its workspace. Add that profile, or give the target a workspace.host.")
                        .arg(profile, connection.host.toString()));
}

} // namespace

Result<> requireTargetHost(const Connection &connection, const Bundle &bundle)
{
    const auto at = [&](const QString &field) {
        return [&bundle, field](const Error &error) {
            return Error{error.kind, error.message, bundle.locate({u"workspace"_s, field})};
        };
    };
    const QString host = tree::at(*bundle.config, u"workspace.host").text();
    const QString profile = tree::at(*bundle.config, u"workspace.profile").text();
    Result<> sameHost = requireHost(connection, host).map_error(at(u"host"_s));
    if (!sameHost || profile.isEmpty() || profile == connection.profile)
        return sameHost;
    return requireHostOfProfile(connection, profile, !host.isEmpty()).map_error(at(u"profile"_s));
}

Result<Bundle> WorkspaceLoader::load(const LoadOptions &options)
{
    TRY(learnUser());
    const Bundle bundle = loadBundleAs(m_user, options, m_stop);
    for (const BundleVariable &variable : bundle.variables) {
        if (const Result<> known = variable.isLookup ? learn(bundle, variable.name) : Result<>(); !known) {
            return fail(
                known.error().kind,
                Tr::tr("The variable '%1' cannot be looked up. %2").arg(variable.name, known.error().message),
                bundle.locate({u"variables"_s, variable.name, u"lookup"_s, lookupOf(bundle, variable.name).first}));
        }
    }
    const Bundle whole = withKnownIds(bundle);
    return m_stop.stop_requested() ? cancelled() : Result<Bundle>(whole);
}

Bundle WorkspaceLoader::loadWithoutAsking(const LoadOptions &options) const
{
    return withKnownIds(loadBundleAs(m_user, options, m_stop));
}

Result<> WorkspaceLoader::learnUser()
{
    if (!m_user.name.isEmpty())
        return {};
    const CurrentUser me = TRY(currentUser(m_rest));
    m_user = {me.name, me.displayName, me.id};
    return {};
}

Result<> WorkspaceLoader::learn(const Bundle &bundle, const QString &variable)
{
    const Lookup lookup = lookupOf(bundle, variable);
    if (lookupNode(bundle, variable).keys().size() != 1)
        return badInput(Tr::tr("A lookup names exactly one kind of thing."));
    if (m_ids.contains(lookup))
        return {};
    const QStringList ids = TRY(lookUp(m_rest, lookup.first, lookup.second));
    if (ids.isEmpty())
        return badInput(Tr::tr("The workspace shows no %1 named '%2'.").arg(lookup.first, lookup.second));
    if (ids.size() > 1) {
        return badInput(
            Tr::tr("More than one %1 is named '%2': %3.").arg(lookup.first, lookup.second, ids.join(u", ")));
    }
    m_ids.insert(lookup, ids.first());
    return {};
}

Bundle WorkspaceLoader::withKnownIds(const Bundle &bundle) const
{
    LoadOptions options = bundle.loadedWith;
    for (const BundleVariable &variable : bundle.variables) {
        if (const Lookup lookup = lookupOf(bundle, variable.name); variable.isLookup && m_ids.contains(lookup))
            options.variables.insert(variable.name, m_ids[lookup]);
    }
    return options.variables == bundle.loadedWith.variables ? bundle : loadBundleAs(m_user, options, m_stop);
}

} // namespace flowbench
