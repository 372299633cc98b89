#include "core/workspace/rest/router.h"

#include "core/common/base/endpoint.h"
#include "core/common/base/json.h"

#include <QDateTime>
#include <QUrlQuery>

namespace flowbench {
namespace {

QJsonValue withoutNulls(const QJsonValue &value)
{
    if (value.isArray())
        return arrayOf(readList(value, withoutNulls), std::identity());
    if (!value.isObject())
        return value;
    QJsonObject object = value.toObject();
    for (auto field = object.begin(); field != object.end();) {
        if (field->isObject() || field->isArray())
            *field = withoutNulls(*field);
        field = field->isNull() ? object.erase(field) : field + 1;
    }
    return object;
}

/// Returns the path parameters, or nullopt if the path does not match the route.
std::optional<QJsonObject> matchRoute(const QByteArray &route, const QByteArrayList &steps)
{
    const QByteArrayList wanted = route.split('/');
    const bool takesRest = route.endsWith("...}");
    if (takesRest ? steps.size() < wanted.size() : steps.size() != wanted.size())
        return std::nullopt;
    QJsonObject parameters;
    for (qsizetype index = 0; index < wanted.size(); ++index) {
        const QByteArray &pattern = wanted[index];
        if (pattern.endsWith("...}"))
            parameters.insert(QString::fromUtf8(pattern.mid(1).chopped(4)),
                              QString::fromUtf8(steps.mid(index).join('/')));
        else if (pattern.startsWith('{'))
            parameters.insert(QString::fromUtf8(pattern.mid(1).chopped(1)), QString::fromUtf8(steps[index]));
        else if (pattern != steps[index])
            return std::nullopt;
    }
    return parameters;
}

} // namespace

HttpResponse responseFor(const ApiResult &result)
{
    if (result)
        return {200, compactJson(*result)};
    const Error &error = result.error();
    const auto refuse = [&](int status, const QString &usualCode) {
        return refusal(status, error.code.isEmpty() ? usualCode : error.code, error.message);
    };
    switch (error.kind) {
    case Error::Kind::BadInput:
        return refuse(400, u"INVALID_PARAMETER_VALUE"_s);
    case Error::Kind::NotFound:
        return refuse(404, u"RESOURCE_DOES_NOT_EXIST"_s);
    case Error::Kind::Conflict:
        return refuse(409, u"RESOURCE_CONFLICT"_s);
    default:
        return refuse(500, u"INTERNAL_ERROR"_s);
    }
}

ApiResult readJsonBody(const QByteArray &bytes)
{
    const Result<QJsonValue> body = bytes.isEmpty() ? QJsonValue(QJsonObject()) : parseJson(bytes);
    if (!body || !(body->isObject() || body->isNull()))
        return fail({.message = u"The request's body must be a JSON object."_s, .code = u"MALFORMED_REQUEST"_s});
    return withoutNulls(*body).toObject();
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
    m_routes.insert(route, {[handler](const ApiCall &call, const HttpResponder &respond) {
                        handler(call, [respond](const ApiResult &result) { respond(responseFor(result)); });
                    }});
}

bool Router::isAuthorised(const HttpRequest &request) const
{
    return isSameToken("Bearer " + m_token, request.headers.value("authorization"));
}

Result<Sandbox> Router::sandboxOf(const ApiCall &call) const
{
    if (call.caller)
        return *call.caller;
    const QString id = call.query[u"sandbox"].toString();
    return id.isEmpty() ? m_sandboxes.persistentSandbox() : m_sandboxes.sandboxForId(id);
}

tl::expected<Router::Route, HttpResponse> Router::find(const HttpRequest &request, ApiCall &call) const
{
    const QString path = request.url.path();
    // The SDK requests /.well-known/ without a token, and warns if that fails.
    if (!isAuthorised(request) && !path.startsWith(u"/.well-known/")) {
        // A task's token is valid for the Databricks routes, but not for those that control the local workspace.
        const Result<Sandbox> caller =
            m_sandboxes.sandboxForToken(request.headers.value("authorization").mid(QByteArrayView("Bearer ").size()));
        if (!caller || path.startsWith(u"/api/flowbench/")) {
            return tl::unexpected(
                refusal(401, u"UNAUTHENTICATED"_s, u"The local workspace's token is missing or wrong."_s));
        }
        call.caller = *caller;
    }
    const QByteArray asked = request.method + ' ' + path.toUtf8();
    if (!asked.contains('{') && m_routes.contains(asked))
        return m_routes.value(asked);
    const QByteArrayList steps = asked.split('/');
    for (const auto &[pattern, route] : m_routes.asKeyValueRange()) {
        if (const std::optional<QJsonObject> parameters = matchRoute(pattern, steps)) {
            call.query = *parameters;
            return route;
        }
    }
    const QString missed = QString::fromUtf8(asked);
    if (call.caller)
        call.caller->missedRoutes->insert(missed, QDateTime::currentMSecsSinceEpoch());
    return tl::unexpected(
        refusal(501, u"NOT_IMPLEMENTED"_s, u"The local workspace does not implement %1."_s.arg(missed)));
}

HttpServer::Admission Router::admit(const HttpRequest &request) const
{
    ApiCall call;
    return find(request, call).map([](const Route &route) { return route.isRaw ? maxRawBytes : maxJsonBytes; });
}

void Router::handle(const HttpRequest &request, const HttpResponder &respond) const
{
    ApiCall call{.headers = request.headers, .path = request.url.path()};
    const tl::expected<Route, HttpResponse> route = find(request, call);
    if (!route)
        return respond(route.error());
    if (route->isRaw)
        call.bytes = request.body;
    else if (const ApiResult body = readJsonBody(request.body))
        call.body = *body;
    else
        return respond(responseFor(body));
    // Clients encode a space as `+`, which QUrlQuery does not decode.
    const QUrlQuery query(request.url.query(QUrl::FullyEncoded).replace(u'+', u"%20"_s));
    for (const auto &[name, value] : query.queryItems(QUrl::FullyDecoded)) {
        if (!call.query.contains(name))
            call.query.insert(name, value);
    }
    route->handler(call, respond);
}

} // namespace flowbench
