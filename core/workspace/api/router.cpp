#include "core/workspace/api/router.h"

#include "core/base/endpoint.h"
#include "core/base/json.h"

#include <QUrlQuery>

namespace flowbench {
namespace {

HttpResponse responseFor(const ApiResult &result)
{
    if (result)
        return {200, compactJson(*result)};
    switch (const QString &message = result.error().message; result.error().kind) {
    case Error::Kind::BadInput:
        return refusal(400, u"INVALID_PARAMETER_VALUE"_s, message);
    case Error::Kind::NotFound:
        return refusal(404, u"RESOURCE_DOES_NOT_EXIST"_s, message);
    case Error::Kind::Conflict:
        return refusal(409, u"RESOURCE_CONFLICT"_s, message);
    default:
        return refusal(500, u"INTERNAL_ERROR"_s, message);
    }
}

} // namespace

HttpResponse refusal(int status, const QString &code, const QString &message)
{
    return {status, compactJson(QJsonObject{{u"error_code"_s, code}, {u"message"_s, message}})};
}

Result<qsizetype> ApiCall::pageOffset() const
{
    const QString token = text(u"page_token");
    bool isNumber = true;
    const qsizetype offset = token.isEmpty() ? 0 : token.toInt(&isNumber);
    if (!isNumber || offset < 0)
        return badInput(u"Invalid page_token."_s);
    return offset;
}

QString ApiCall::text(QStringView name) const
{
    return plainText(body.contains(name) ? body[name] : query[name]);
}

Result<qint64> ApiCall::id(QStringView name) const
{
    bool isNumber = false;
    const qint64 number = text(name).toLongLong(&isNumber);
    if (!isNumber)
        return badInput(u"%1 is required, and must be a whole number."_s.arg(name));
    return number;
}

void Router::add(const QByteArray &route, std::function<ApiResult(const ApiCall &)> handler)
{
    addDeferred(route,
                [handler = std::move(handler)](const ApiCall &call, const ApiReply &reply) { reply(handler(call)); });
}

void Router::addDeferred(const QByteArray &route, const std::function<void(const ApiCall &, const ApiReply &)> &handler)
{
    m_routes.insert(route, handler);
}

bool Router::isAuthorised(const HttpRequest &request) const
{
    return isSameToken("Bearer " + m_token, request.authorization);
}

Result<Sandbox> Router::sandboxOf(const ApiCall &call) const
{
    if (call.caller)
        return *call.caller;
    const QString id = call.query[u"sandbox"].toString();
    return id.isEmpty() ? m_sandboxes.lastingSandbox() : m_sandboxes.sandboxForId(id);
}

QByteArray Router::routeFor(const QByteArray &asked, QJsonObject &parameters) const
{
    if (m_routes.contains(asked))
        return asked;
    const QByteArrayList steps = asked.split('/');
    for (const QByteArray &route : m_routes.keys()) {
        const QByteArrayList wanted = route.split('/');
        QJsonObject found;
        const auto matches = [&](const QByteArray &pattern, const QByteArray &step) {
            if (pattern.startsWith('{'))
                found.insert(QString::fromUtf8(pattern.mid(1).chopped(1)), QString::fromUtf8(step));
            return pattern.startsWith('{') || pattern == step;
        };
        if (std::equal(wanted.begin(), wanted.end(), steps.begin(), steps.end(), matches)) {
            parameters = found;
            return route;
        }
    }
    return {};
}

void Router::handle(const HttpRequest &request, const HttpResponder &respond) const
{
    const QString path = request.url.path();
    if (path == u"/.well-known/databricks-config") // The SDK asks without a token, and warns of an error.
        return respond({200, compactJson(QJsonObject{{u"workspace_id"_s, u"0"_s}})});
    ApiCall call;
    if (!isAuthorised(request)) {
        // A task's token opens what Databricks has too, and not the calls that steer the workspace.
        const Result<Sandbox> caller =
            m_sandboxes.sandboxForToken(request.authorization.mid(QByteArrayView("Bearer ").size()));
        if (!caller || path.startsWith(u"/api/flowbench/"))
            return respond(refusal(401, u"UNAUTHENTICATED"_s, u"The local workspace's token is missing or wrong."_s));
        call.caller = *caller;
    }
    const QByteArray asked = request.method + ' ' + path.toUtf8();
    const QByteArray route = routeFor(asked, call.query);
    if (route.isEmpty()) {
        const QString missed = QString::fromUtf8(asked.trimmed());
        if (call.caller && !call.caller->missedRoutes->contains(missed))
            call.caller->missedRoutes->append(missed);
        return respond(refusal(501, u"NOT_IMPLEMENTED"_s, u"The local workspace does not implement %1."_s.arg(missed)));
    }
    const Result<QJsonValue> body = request.body.isEmpty() ? QJsonValue(QJsonObject()) : parseJson(request.body);
    if (!body || !body->isObject())
        return respond(refusal(400, u"MALFORMED_REQUEST"_s, u"The request's body must be a JSON object."_s));
    call.body = body->toObject();
    // Clients write a space as a plus, which QUrlQuery does not know.
    const QUrlQuery query(request.url.query(QUrl::FullyEncoded).replace(u'+', u"%20"_s));
    for (const auto &[name, value] : query.queryItems(QUrl::FullyDecoded))
        call.query.insert(name, value);
    m_routes[route](call, [respond](const ApiResult &result) { respond(responseFor(result)); });
}

} // namespace flowbench
