#include "core/databricks/auth/workspace_address.h"

#include "core/common/base/secret_text.h"
#include "core/run/client/network.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace flowbench {
namespace {

QString firstId(const QUrlQuery &query, const QStringList &names)
{
    static const QRegularExpression id(uR"(\A[\w.-]+\z)"_s);
    for (const QString &name : names) {
        if (const QString value = query.queryItemValue(name); value.contains(id))
            return value;
    }
    return {};
}

} // namespace

bool WorkspaceAddress::isSameWorkspace(const WorkspaceAddress &other) const
{
    return host == other.host
           && (workspaceId.isEmpty() || other.workspaceId.isEmpty() || workspaceId == other.workspaceId);
}

QString WorkspaceAddress::text() const
{
    return host.toString() + (workspaceId.isEmpty() ? QString() : u"/?o="_s + workspaceId);
}

QUrl originOf(const QUrl &url)
{
    QUrl origin;
    origin.setScheme(url.scheme());
    origin.setHost(url.host());
    if (url.port() != (url.scheme() == u"https" ? 443 : 80))
        origin.setPort(url.port());
    return origin;
}

Result<WorkspaceAddress> readAddress(const QString &text)
{
    const QUrl url(text.contains(u"://") ? text.trimmed() : u"https://"_s + text.trimmed());
    const bool isWeb = url.scheme() == u"https" || url.scheme() == u"http";
    // A token pasted as the host would be sent to a DNS server. A mistyped "https:/" parses as a host named "https".
    const bool isName = !url.host().isEmpty() && withoutSecrets(url.host(), {}) == url.host() && url.host() != u"https"
                        && url.host() != u"http";
    if (!url.isValid() || !isWeb || !isName)
        return badInput(Tr::tr("The host is not an address such as https://example.cloud.databricks.com."));
    if (!url.userInfo().isEmpty())
        return badInput(Tr::tr("The host must not hold a user name or a password."));
    const QUrlQuery query(url);
    return WorkspaceAddress{originOf(url), firstId(query, {u"o"_s, u"w"_s, u"workspace_id"_s}),
                            firstId(query, {u"a"_s, u"account_id"_s})};
}

Result<WorkspaceAddress> readSignInAddress(const QString &text)
{
    const WorkspaceAddress address = TRY(readAddress(text));
    const QString shown = address.host.toString();
    if (!isSecureUrl(address.host))
        return badInput(Tr::tr("%1 is not on this machine, so it needs HTTPS.").arg(shown));
    if (const QString name = address.host.host(); name.startsWith(u"accounts.") || name.startsWith(u"accounts-dod."))
        return badInput(Tr::tr("%1 is an account console. Jobs need the host of a workspace.").arg(shown));
    return address;
}

} // namespace flowbench
