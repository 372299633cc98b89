#pragma once

#include "core/common/base/result.h"

#include <QUrl>

#include <functional>
#include <memory>

class QTcpServer;

namespace flowbench {

using HttpHeaders = QMap<QByteArray, QByteArray>;

struct HttpRequest {
    QByteArray method;
    QUrl url;
    HttpHeaders headers; ///< By names in lower case.
    QByteArray body;
};

struct HttpResponse {
    int status = 0;
    QByteArray body; ///< Not sent in answer to HEAD.
    QByteArray type = "application/json";
    HttpHeaders headers; ///< A `Content-Length` here beats the body's.
};

/// Sends an answer, now or later. It does nothing once the client has gone.
using HttpResponder = std::function<void(const HttpResponse &response)>;

/// An error as Databricks words it.
[[nodiscard]] HttpResponse refusal(int status, const QString &code, const QString &message);

/// Serves loopback only, and refuses what a web page could send there: a foreign `Host` or `Origin`.
class HttpServer {
public:
    using Handler = std::function<void(const HttpRequest &, const HttpResponder &)>;
    /// The most bytes that a request's body may have, or the answer that refuses it unread.
    using Admission = tl::expected<qint64, HttpResponse>;
    /// Sees a request before its body is read.
    using Gate = std::function<Admission(const HttpRequest &)>;

    HttpServer(Gate gate, Handler handler);
    ~HttpServer();

    /// At a free port when `preferredPort` is 0 or taken.
    [[nodiscard]] Result<QUrl> listen(quint16 preferredPort = 0);

private:
    std::unique_ptr<QTcpServer> m_listener;
};

} // namespace flowbench
