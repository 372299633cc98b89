#pragma once

#include "core/base/result.h"

#include <QUrl>

#include <functional>
#include <memory>

namespace flowbench {

struct HttpRequest {
    QByteArray method; ///< GET, POST, or empty for another.
    QUrl url;
    QByteArray authorization;
    QByteArray body;
};

/// Sends a JSON answer, now or later. It does nothing once the client has gone.
using HttpResponder = std::function<void(int status, const QByteArray &json)>;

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
