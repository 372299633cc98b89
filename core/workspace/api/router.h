#pragma once

#include "core/workspace/api/http_server.h"
#include "core/workspace/sandbox/sandbox_store.h"

#include <QHash>
#include <QJsonObject>

namespace flowbench {

/// A call's query parameters and the fields of its JSON body.
struct ApiCall {
    QJsonObject query; ///< Every value is text.
    QJsonObject body;
    std::optional<Sandbox> caller; ///< Where the task runs that calls, if one does.

    [[nodiscard]] QString text(QStringView name) const;
    [[nodiscard]] bool flag(QStringView name) const { return text(name) == u"true"; }
    [[nodiscard]] Result<qint64> id(QStringView name) const;
};

using ApiResult = Result<QJsonObject>;
using ApiReply = std::function<void(const ApiResult &)>;

/// Checks the token, finds the route, and words errors as Databricks does.
class Router {
public:
    Router(QByteArray token, const SandboxStore &sandboxes) : m_token(std::move(token)), m_sandboxes(sandboxes) {}

    /// `route` is like "GET /api/2.2/jobs/get".
    void add(const QByteArray &route, std::function<ApiResult(const ApiCall &)> handler);
    void addDeferred(const QByteArray &route, const std::function<void(const ApiCall &, const ApiReply &)> &handler);

    [[nodiscard]] bool isAuthorised(const HttpRequest &request) const;
    void handle(const HttpRequest &request, const HttpResponder &respond) const;

private:
    QByteArray m_token;
    const SandboxStore &m_sandboxes;
    QHash<QByteArray, std::function<void(const ApiCall &, const ApiReply &)>> m_routes;
};

} // namespace flowbench
