#pragma once

#include "core/workspace/api/http_server.h"
#include "core/workspace/sandbox/sandbox_store.h"

#include <QHash>
#include <QJsonObject>

namespace flowbench {

/// A call's query parameters and the fields of its JSON body.
struct ApiCall {
    QJsonObject query; ///< With the path's own parameters. Every value is text.
    QJsonObject body;
    std::optional<Sandbox> caller; ///< Where the task runs that calls, if one does.

    [[nodiscard]] QString text(QStringView name) const;
    [[nodiscard]] bool flag(QStringView name) const { return text(name) == u"true"; }
    [[nodiscard]] Result<qint64> id(QStringView name) const;
    /// For page tokens that count entries.
    [[nodiscard]] Result<qsizetype> pageOffset() const;
};

using ApiResult = Result<QJsonObject>;
using ApiReply = std::function<void(const ApiResult &)>;

/// An error as Databricks words it.
[[nodiscard]] HttpResponse refusal(int status, const QString &code, const QString &message);

/// Checks the token, finds the route, and words errors as Databricks does.
class Router {
public:
    Router(QByteArray token, const SandboxStore &sandboxes) : m_token(std::move(token)), m_sandboxes(sandboxes) {}

    /// `route` is like "GET /api/2.2/jobs/get" or "GET /api/2.0/alerts/{id}".
    void add(const QByteArray &route, std::function<ApiResult(const ApiCall &)> handler);
    void addDeferred(const QByteArray &route, const std::function<void(const ApiCall &, const ApiReply &)> &handler);

    /// That of the task that calls, else the one that the query parameter `sandbox` names, else the lasting one.
    [[nodiscard]] Result<Sandbox> sandboxOf(const ApiCall &call) const;

    [[nodiscard]] bool isAuthorised(const HttpRequest &request) const;
    void handle(const HttpRequest &request, const HttpResponder &respond) const;

private:
    /// Empty when there is none.
    [[nodiscard]] QByteArray routeFor(const QByteArray &asked, QJsonObject &parameters) const;

    QByteArray m_token;
    const SandboxStore &m_sandboxes;
    QHash<QByteArray, std::function<void(const ApiCall &, const ApiReply &)>> m_routes;
};

} // namespace flowbench
