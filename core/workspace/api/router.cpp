#include "core/workspace/api/router.h"

#include "core/base/endpoint.h"
#include "core/base/json.h"

#include <QUrlQuery>

namespace flowbench {
namespace {

void refuse(const HttpResponder &respond, int status, const QString &code, const QString &message)
{
    respond(status, compactJson(QJsonObject{{u"error_code"_s, code}, {u"message"_s, message}}));
}

void answer(const HttpResponder &respond, const ApiResult &result)
{
    if (result)
        respond(200, compactJson(*result));
    else if (result.error().kind == Error::Kind::BadInput)
        refuse(respond, 400, u"INVALID_PARAMETER_VALUE"_s, result.error().message);
    else if (result.error().kind == Error::Kind::NotFound)
        refuse(respond, 404, u"RESOURCE_DOES_NOT_EXIST"_s, result.error().message);
    else
        refuse(respond, 500, u"INTERNAL_ERROR"_s, result.error().message);
}

} // namespace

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

void Router::handle(const HttpRequest &request, const HttpResponder &respond) const
{
    // A task's token opens what Databricks has too, and not the calls that steer the workspace.
    const Result<Sandbox> caller =
        m_sandboxes.sandboxForToken(request.authorization.mid(QByteArrayView("Bearer ").size()));
    const bool isForTasks = !request.url.path().startsWith(u"/api/flowbench/");
    if (request.url.path() == u"/.well-known/databricks-config") // The SDK asks without a token, and warns of an error.
        return respond(200, compactJson(QJsonObject{{u"workspace_id"_s, u"0"_s}}));
    if (!isAuthorised(request) && !(caller && isForTasks))
        return refuse(respond, 401, u"UNAUTHENTICATED"_s, u"The local workspace's token is missing or wrong."_s);

    const QByteArray route = request.method + ' ' + request.url.path().toUtf8();
    if (!m_routes.contains(route)) {
        if (const QString missed = QString::fromUtf8(route.trimmed());
            caller && !caller->missedRoutes->contains(missed))
            caller->missedRoutes->append(missed);
        return refuse(respond, 501, u"NOT_IMPLEMENTED"_s,
                      u"The local workspace does not implement %1."_s.arg(QString::fromUtf8(route.trimmed())));
    }
    const Result<QJsonValue> body = request.body.isEmpty() ? QJsonValue(QJsonObject()) : parseJson(request.body);
    if (!body || !body->isObject())
        return refuse(respond, 400, u"MALFORMED_REQUEST"_s, u"The request's body must be a JSON object."_s);

    ApiCall call{{}, body->toObject(), caller ? std::optional(*caller) : std::nullopt};
    for (const auto &[name, value] : QUrlQuery(request.url).queryItems(QUrl::FullyDecoded))
        call.query.insert(name, value);
    m_routes[route](call, [respond](const ApiResult &result) { answer(respond, result); });
}

} // namespace flowbench
