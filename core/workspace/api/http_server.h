#pragma once

#include "core/base/result.h"

#include <QUrl>

#include <functional>
#include <memory>

namespace flowbench {

struct HttpRequest {
    QByteArray method; ///< GET, POST, PUT, DELETE, or empty for another.
    QUrl url;
    QByteArray authorization;
    QByteArray body;
};

struct HttpResponse {
    int status = 0;
    QByteArray body;
    QByteArray type = "application/json";
};

/// Sends an answer, now or later. It does nothing once the client has gone.
using HttpResponder = std::function<void(const HttpResponse &response)>;

/// The only user of Qt HttpServer, whose interface differs between Qt versions.
class HttpServer {
public:
    using Handler = std::function<void(const HttpRequest &, const HttpResponder &)>;

    explicit HttpServer(Handler handler);
    ~HttpServer();

    /// On loopback only, at a free port.
    [[nodiscard]] Result<QUrl> listen();

private:
    class Server;
    std::unique_ptr<Server> m_server;
};

} // namespace flowbench
