#pragma once

#include "core/common/base/json.h"
#include "core/run/client/connection.h"

#include <QUrl>

#include <memory>
#include <stop_token>

class QNetworkAccessManager;

namespace flowbench {

class RateLimiter;

using JsonResult = Result<QJsonObject>;

/// JSON calls to one workspace. Every call blocks, so use it off the UI thread, and on the thread that made it.
/// A call that is rate limited is repeated after the wait that the server asks for.
class RestClient {
public:
    /// For the local workspace. A request that gets no response is not retried, since the workspace is then gone.
    RestClient(QUrl host, QByteArray token);
    /// For a real workspace. GET, PUT and DELETE are repeated, within the connection's `retryTimeout`, when the answer
    /// is lost, too slow, a server's error or a web page. A stop request abandons every call.
    explicit RestClient(Connection connection, std::stop_token stop = {});
    ~RestClient();

    /// A stop request abandons the call, which then returns `Cancelled`.
    [[nodiscard]] JsonResult get(const QString &path, const TextMap &query = {}, const std::stop_token &stop = {});
    [[nodiscard]] JsonResult post(const QString &path, const QJsonObject &body = {}, const TextMap &query = {});
    /// Sends an idempotent POST, which is retried like a GET when its response is lost. In contrast, post() returns
    /// `Network` after a lost response or any 5xx, and its caller has to find out whether the call took effect.
    [[nodiscard]] JsonResult postRepeatable(const QString &path, const QJsonObject &body);
    /// For PUT and PATCH.
    [[nodiscard]] JsonResult change(const QByteArray &verb, const QString &path, const QJsonObject &body,
                                    const TextMap &query = {});
    [[nodiscard]] JsonResult remove(const QString &path, const TextMap &query = {});
    [[nodiscard]] JsonResult upload(const QByteArray &verb, const QString &path, const QByteArray &content,
                                    const TextMap &query = {});
    [[nodiscard]] Result<QByteArray> download(const QString &path, const TextMap &query = {});
    /// Sends only `headers`, and no token. It is tried once. An error never holds the link.
    [[nodiscard]] Result<QByteArray> downloadSignedLink(const QUrl &link, const TextMap &headers, qint64 maxBytes);

    [[nodiscard]] const Connection &connection() const { return m_connection; }
    [[nodiscard]] const QUrl &host() const { return m_connection.host; }
    /// Makes every request, including a retry, wait for `limiter`. Null turns rate limiting off.
    void setRateLimiter(RateLimiter *limiter) { m_limiter = limiter; }
    [[nodiscard]] RateLimiter *limiter() const { return m_limiter; }

private:
    struct Request;
    struct Answer;

    [[nodiscard]] JsonResult call(const Request &request, const std::stop_token &stop = {});
    [[nodiscard]] Result<Answer> sendWithRetries(const Request &request, const std::stop_token &callStop);
    [[nodiscard]] Result<Answer> send(const Request &what, const QByteArray &token, const std::stop_token &stop);

    Connection m_connection;
    std::stop_token m_stop;
    std::unique_ptr<QNetworkAccessManager> m_network;
    RateLimiter *m_limiter = nullptr;
    bool m_isLocal = false;
    bool m_hasConnected = false;
};

/// Sleeps for `time`. Returns false, without waiting longer, if a stop is requested.
[[nodiscard]] bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop);

} // namespace flowbench
