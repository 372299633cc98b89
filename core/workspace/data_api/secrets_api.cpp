#include "core/workspace/data_api/secrets_api.h"

#include "core/common/base/json.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/state/state_store.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr QStringView scopeKind = StateStore::secretScopeKind;
constexpr qsizetype maxSecretBytes = qsizetype(128) * 1024;
constexpr qsizetype maxSecretsInScope = 1000;

tl::unexpected<Error> missing(const QString &message, const Sandbox &sandbox)
{
    return fail(Error::Kind::NotFound,
                sandbox.isPersistent() ? message : message + u" A scenario supplies it under given.secrets."_s);
}

Result<> checkName(const ApiCall &call, QStringView field)
{
    static const QRegularExpression name(uR"(\A[A-Za-z0-9_.@-]{1,128}\z)"_s);
    if (!name.match(call.text(field)).hasMatch())
        return badInput(u"%1 must have 1 to 128 letters, digits, dashes, underscores and periods."_s.arg(field));
    return {};
}

Result<TextMap> scopeOf(const ApiCall &call, const Sandbox &sandbox)
{
    const QString scope = call.text(u"scope");
    if (!sandbox.secrets->contains(scope))
        return missing(u"Scope %1 does not exist!"_s.arg(scope), sandbox);
    return sandbox.secrets->value(scope);
}

Result<TextMap> scopeWithKey(const ApiCall &call, const Sandbox &sandbox)
{
    const TextMap scope = TRY(scopeOf(call, sandbox));
    if (!scope.contains(call.text(u"key")))
        return missing(u"Secret %1 does not exist in scope %2."_s.arg(call.text(u"key"), call.text(u"scope")), sandbox);
    return scope;
}

Result<QString> valueOf(const ApiCall &call)
{
    if (call.body.contains(u"string_value") == call.body.contains(u"bytes_value"))
        return badInput(u"Exactly one of string_value and bytes_value must be given."_s);
    const Result<QByteArray> bytes = call.body.contains(u"string_value")
                                         ? call.text(u"string_value").toUtf8()
                                         : decodedBase64(call.text(u"bytes_value"), u"bytes_value"_s);
    const QByteArray value = TRY(bytes);
    if (value.size() > maxSecretBytes)
        return badInput(u"A secret has at most 128 KB."_s);
    if (QString::fromUtf8(value).toUtf8() != value)
        return notSupported(u"a secret whose bytes are not UTF-8 text"_s);
    return QString::fromUtf8(value);
}

/// Replaces the scope's secrets, or deletes the scope if `secrets` is unset. If saving fails, nothing changes.
ApiResult setScope(StateStore &state, const Sandbox &sandbox, const QString &name,
                   const std::optional<TextMap> &secrets)
{
    Result<> kept;
    if (sandbox.isPersistent()) {
        kept = secrets ? state.put(scopeKind.toString(), name, toJsonObject(*secrets))
                       : state.remove(scopeKind.toString(), name);
    }
    TRY(kept);
    if (secrets)
        sandbox.setSecrets(name, *secrets);
    else
        sandbox.secrets->remove(name);
    return emptyAnswer();
}

ApiResult createScope(StateStore &state, const ApiCall &call, const Sandbox &sandbox)
{
    TRY(checkName(call, u"scope"));
    if (const QString backend = call.text(u"scope_backend_type"); !backend.isEmpty() && backend != u"DATABRICKS")
        return notSupported(u"secret scopes backed by %1"_s.arg(backend));
    if (scopeOf(call, sandbox))
        return alreadyExists(u"Scope %1 already exists!"_s.arg(call.text(u"scope")));
    return setScope(state, sandbox, call.text(u"scope"), TextMap());
}

ApiResult putSecret(StateStore &state, const ApiCall &call, const Sandbox &sandbox)
{
    TRY(checkName(call, u"key"));
    const QString value = TRY(valueOf(call));
    TextMap scope = TRY(scopeOf(call, sandbox));
    scope.insert(call.text(u"key"), value);
    if (scope.size() > maxSecretsInScope)
        return failWithCode(Error::Kind::BadInput, u"RESOURCE_LIMIT_EXCEEDED"_s,
                            u"A scope holds at most %1 secrets."_s.arg(maxSecretsInScope));
    return setScope(state, sandbox, call.text(u"scope"), scope);
}

ApiResult deleteSecret(StateStore &state, const ApiCall &call, const Sandbox &sandbox)
{
    TextMap scope = TRY(scopeWithKey(call, sandbox));
    scope.remove(call.text(u"key"));
    return setScope(state, sandbox, call.text(u"scope"), scope);
}

ApiResult deleteScope(StateStore &state, const ApiCall &call, const Sandbox &sandbox)
{
    TRY(scopeOf(call, sandbox));
    return setScope(state, sandbox, call.text(u"scope"), std::nullopt);
}

ApiResult getSecret(const ApiCall &call, const Sandbox &sandbox)
{
    const TextMap scope = TRY(scopeWithKey(call, sandbox));
    const QString key = call.text(u"key");
    const QString encoded = QString::fromLatin1(scope[key].toUtf8().toBase64());
    if (call.caller) {
        sandbox.scrub->addRevealed(scope[key]);
        sandbox.scrub->addRevealed(encoded);
    }
    return QJsonObject{{u"key"_s, key}, {u"value"_s, encoded}};
}

ApiResult listSecrets(const ApiCall &call, const Sandbox &sandbox)
{
    const auto entry = [](const QString &key) { return QJsonObject{{u"key"_s, key}}; };
    const TextMap scope = TRY(scopeOf(call, sandbox));
    return QJsonObject{{u"secrets"_s, arrayOf(scope.keys(), entry)}};
}

ApiResult listScopes(const ApiCall &, const Sandbox &sandbox)
{
    const auto entry = [](const QString &name) {
        return QJsonObject{{u"name"_s, name}, {u"backend_type"_s, u"DATABRICKS"_s}};
    };
    return QJsonObject{{u"scopes"_s, arrayOf(sandbox.secrets->keys(), entry)}};
}

} // namespace

void addSecretsApi(Router &router, StateStore &state, const Sandbox &persistent)
{
    for (const auto kept = state.all(scopeKind.toString()); const auto &[name, secrets] : kept.asKeyValueRange())
        persistent.setSecrets(name, toTextMap(secrets));
    addSandboxCall(router, "POST /api/2.0/secrets/scopes/create", std::bind_front(createScope, std::ref(state)));
    addSandboxCall(router, "POST /api/2.0/secrets/scopes/delete", std::bind_front(deleteScope, std::ref(state)));
    addSandboxCall(router, "GET /api/2.0/secrets/scopes/list", listScopes);
    addSandboxCall(router, "POST /api/2.0/secrets/put", std::bind_front(putSecret, std::ref(state)));
    addSandboxCall(router, "POST /api/2.0/secrets/delete", std::bind_front(deleteSecret, std::ref(state)));
    addSandboxCall(router, "GET /api/2.0/secrets/list", listSecrets);
    addSandboxCall(router, "GET /api/2.0/secrets/get", getSecret);
}

} // namespace flowbench
