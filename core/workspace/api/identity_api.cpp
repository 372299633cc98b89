#include "core/workspace/api/identity_api.h"

#include "core/base/settings.h"
#include "core/workspace/scheduler/tasks/redactor.h"

#include <QJsonArray>

namespace flowbench {
namespace {

QJsonArray named(const QString &field, const QStringList &names)
{
    QJsonArray entries;
    for (const QString &name : names)
        entries.append(QJsonObject{{field, name}});
    return entries;
}

Result<TextMap> scopeOf(const ApiCall &call)
{
    const QString scope = call.text(u"scope");
    if (!call.caller || !call.caller->secrets->contains(scope))
        return fail(Error::Kind::NotFound,
                    u"Scope %1 does not exist! A scenario supplies it under given.secrets."_s.arg(scope));
    return call.caller->secrets->value(scope);
}

ApiResult getSecret(const ApiCall &call)
{
    return scopeOf(call).and_then([&](const TextMap &scope) -> ApiResult {
        const QString key = call.text(u"key");
        if (!scope.contains(key))
            return fail(Error::Kind::NotFound,
                        u"Failed to get secret %1. A scenario supplies it under given.secrets."_s.arg(key));
        const QString encoded = QString::fromLatin1(scope[key].toUtf8().toBase64());
        Redactor redactor(call.caller.value_or(Sandbox()));
        redactor.add(scope[key]);
        redactor.add(encoded);
        return QJsonObject{{u"key"_s, key}, {u"value"_s, encoded}};
    });
}

} // namespace

void addIdentityApi(Router &router)
{
    router.add("GET /api/2.0/preview/scim/v2/Me", [](const ApiCall &call) {
        const QString user = call.caller ? call.caller->user : localUser();
        return QJsonObject{{u"id"_s, u"1"_s},
                           {u"userName"_s, user},
                           {u"displayName"_s, user},
                           {u"active"_s, true},
                           {u"emails"_s, named(u"value"_s, {user})}};
    });
    router.add("GET /api/2.0/secrets/scopes/list", [](const ApiCall &call) {
        return QJsonObject{{u"scopes"_s, named(u"name"_s, call.caller.value_or(Sandbox()).secrets->keys())}};
    });
    router.add("GET /api/2.0/secrets/list", [](const ApiCall &call) {
        return scopeOf(call).map(
            [](const TextMap &scope) { return QJsonObject{{u"secrets"_s, named(u"key"_s, scope.keys())}}; });
    });
    router.add("GET /api/2.0/secrets/get", getSecret);
}

} // namespace flowbench
