#include "core/databricks/auth/azure.h"

#include "core/databricks/auth/oauth.h"
#include "core/databricks/auth/sign_in_http.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

struct Cloud {
    QStringView name;
    QStringView workspaceZone;
    QStringView authority;
};

constexpr Cloud clouds[] = {{u"PUBLIC", u".azuredatabricks.net", u"https://login.microsoftonline.com"},
                            {u"USGOVERNMENT", u".databricks.azure.us", u"https://login.microsoftonline.us"},
                            {u"CHINA", u".databricks.azure.cn", u"https://login.chinacloudapi.cn"}};

const Cloud *cloudOfHost(const Profile &profile)
{
    const auto *cloud = std::ranges::find_if(
        clouds, [&](const Cloud &each) { return profile.address.host.host().endsWith(each.workspaceZone); });
    return cloud == std::end(clouds) ? nullptr : cloud;
}

Result<QUrl> authorityOf(const Profile &profile)
{
    // AZURE_AUTHORITY_HOST applies only to a secret from the environment, so it cannot redirect one from the file.
    if (const QString named = qEnvironmentVariable("AZURE_AUTHORITY_HOST");
        !named.isEmpty() && profile.keysFromEnvironment.contains(u"azure_client_secret"))
        return readAddress(named).map([](const WorkspaceAddress &address) { return address.host; });
    const QString name = profile.value(u"azure_environment").toUpper();
    const Cloud *cloud = name.isEmpty() ? cloudOfHost(profile) : std::ranges::find(clouds, name, &Cloud::name);
    if (cloud == std::end(clouds))
        return badInput(Tr::tr("azure_environment must be PUBLIC, USGOVERNMENT or CHINA."));
    return QUrl((cloud ? cloud : clouds)->authority.toString());
}

} // namespace

bool isOnAzure(const Profile &profile)
{
    return cloudOfHost(profile) || profile.values.contains(u"azure_workspace_resource_id"_s);
}

Result<QString> azureTenant(const Profile &profile, const std::stop_token &stop)
{
    static const QRegularExpression word(uR"(\A\w[\w.-]*\z)"_s);
    if (const QString given = profile.value(u"azure_tenant_id"); !given.isEmpty())
        return given.contains(word) ? Result<QString>(given)
                                    : badInput(Tr::tr("azure_tenant_id is not a tenant's id."));
    const HttpAnswer answer = TRY(getPublic(profile.address.host.resolved(QUrl(u"/aad/auth"_s)), stop));
    const QString tenant = answer.redirect.path().section(u'/', 1, 1);
    return !answer.redirect.isRelative() && tenant.contains(word) ? tenant : QString();
}

Result<Token> azureServicePrincipalToken(const Profile &profile, const std::stop_token &stop)
{
    const QUrl authority = TRY(authorityOf(profile));
    const QString tenant = TRY(azureTenant(profile, stop));
    if (tenant.isEmpty())
        return badInput(Tr::tr("The profile '%1' needs azure_tenant_id.").arg(profile.name));
    const TextMap form{{u"grant_type"_s, u"client_credentials"_s},
                       {u"client_id"_s, profile.value(u"azure_client_id")},
                       {u"client_secret"_s, profile.value(u"azure_client_secret")},
                       {u"resource"_s, azureDatabricksResource.toString()}};
    const Grant grant = TRY(requestToken({authority.resolved(QUrl(u"/%1/oauth2/token"_s.arg(tenant))), form}, stop));
    return grant.access;
}

} // namespace flowbench
