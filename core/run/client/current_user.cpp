#include "core/run/client/current_user.h"

#include "core/common/base/json.h"

namespace flowbench {

Result<CurrentUser> currentUser(RestClient &rest)
{
    const QJsonObject me = TRY(rest.get(u"/api/2.0/preview/scim/v2/Me"_s));
    if (me[u"userName"].toString().isEmpty())
        return fail(Error::Kind::Network, Tr::tr("The workspace did not say who is signed in."));
    return CurrentUser{me[u"userName"].toString(), me[u"displayName"].toString(), plainText(me[u"id"]),
                       readList(me[u"groups"], [](const QJsonValue &group) { return group[u"display"].toString(); })};
}

} // namespace flowbench
