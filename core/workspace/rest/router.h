#pragma once

#include "core/common/base/work_queue.h"
#include "core/workspace/rest/http_server.h"
#include "core/workspace/sandbox/sandbox_store.h"

#include <QJsonObject>

namespace flowbench {

/// A call's query parameters and the fields of its JSON body.
struct ApiCall {
    QJsonObject query;             ///< With the path's own parameters. Every value is text.
    QJsonObject body;              ///< Without the fields that are null, at any depth.
    std::optional<Sandbox> caller; ///< Where the task runs that calls, if one does.
    QByteArray bytes;              ///< The body of a call to a raw route.
    HttpHeaders headers;
    QString path;

    [[nodiscard]] QString text(QStringView name) const;
    [[nodiscard]] bool flag(QStringView name) const { return text(name).toLower() == u"true"; }
    [[nodiscard]] Result<qint64> id(QStringView name) const;
    /// For page tokens that count entries.
    [[nodiscard]] Result<qsizetype> pageOffset() const;
    /// `name` is in lower case.
    [[nodiscard]] QByteArray header(const QByteArray &name) const { return headers.value(name); }
};

using ApiResult = Result<QJsonObject>;
using ApiReply = std::function<void(const ApiResult &)>;

[[nodiscard]] HttpResponse responseFor(const ApiResult &result);
/// Reads a JSON body as for any route that is not raw.
[[nodiscard]] ApiResult readJsonBody(const QByteArray &bytes);

/// Checks the token, finds the route, and words errors as Databricks does.
class Router {
public:
    using RawHandler = std::function<void(const ApiCall &, const HttpResponder &)>;

    static constexpr qint64 maxJsonBytes = qint64(32) << 20;
    static constexpr qint64 maxRawBytes = qint64(512) << 20;

    explicit Router(const SandboxStore &sandboxes) : m_sandboxes(sandboxes) {}

    /// `route` is like "GET /api/2.2/jobs/get", "GET /api/2.0/alerts/{id}" or "PUT /api/2.0/fs/files/{path...}".
    void add(const QByteArray &route, std::function<ApiResult(const ApiCall &)> handler);
    void addDeferred(const QByteArray &route, const std::function<void(const ApiCall &, const ApiReply &)> &handler);
    /// For a body or an answer that is not JSON.
    void addRaw(const QByteArray &route, const RawHandler &handler) { m_routes.insert(route, {handler, true}); }

    /// That of the task that calls, else the one that the query parameter `sandbox` names, else the lasting one.
    [[nodiscard]] Result<Sandbox> sandboxOf(const ApiCall &call) const;

    /// For work on files that may take long. In one order, so a trigger's look comes before a later upload.
    [[nodiscard]] WorkQueue &fileWork() { return m_fileWork; }

    void setToken(const QByteArray &token) { m_token = token; }
    /// Whether it has the workspace's own token.
    [[nodiscard]] bool isAuthorised(const HttpRequest &request) const;
    [[nodiscard]] HttpServer::Admission admit(const HttpRequest &request) const;
    void handle(const HttpRequest &request, const HttpResponder &respond) const;

private:
    struct Route {
        RawHandler handler;
        bool isRaw = false;
    };

    /// Gives the route, and fills in the call's caller and the path's parameters.
    [[nodiscard]] tl::expected<Route, HttpResponse> find(const HttpRequest &request, ApiCall &call) const;

    QByteArray m_token;
    const SandboxStore &m_sandboxes;
    QMap<QByteArray, Route> m_routes;
    WorkQueue m_fileWork;
};

} // namespace flowbench
