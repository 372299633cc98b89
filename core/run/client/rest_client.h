#pragma once

#include "core/common/base/json.h"
#include "core/run/client/connection.h"

#include <QUrl>

#include <memory>
#include <stop_token>

class QNetworkAccessManager;

namespace flowbench {

class Pacer;

using JsonResult = Result<QJsonObject>;

/// JSON calls to one workspace. Every call blocks, so use it off the UI thread, and on the thread that made it.
/// A call that is rate limited is repeated after the wait that the server asks for.
class RestClient {
public:
    /// For the local workspace, which is gone when it does not answer.
    RestClient(QUrl host, QByteArray token);
    /// For a real workspace. GET, PUT and DELETE are repeated, within the connection's `retryTimeout`, when the answer
    /// is lost, too slow, a server's error or a web page. A stop request abandons every call.
    explicit RestClient(Connection connection, std::stop_token stop = {});
    ~RestClient();

    /// A stop request abandons the call, which gives `Cancelled`.
    [[nodiscard]] JsonResult get(const QString &path, const TextMap &query = {}, const std::stop_token &stop = {});
    [[nodiscard]] JsonResult post(const QString &path, const QJsonObject &body = {}, const TextMap &query = {});
    /// For a call that does no harm twice, and so is repeated when its answer is lost, as a GET is. After a lost
    /// answer or any 5xx post() gives `Network`, and the caller has to find out whether the call took effect.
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
    /// Each request, a repeated one too, waits for its turn there. Null for none.
    void setPacer(Pacer *pacer) { m_pacer = pacer; }
    [[nodiscard]] Pacer *pacer() const { return m_pacer; }

private:
    struct Request;
    struct Answer;

    [[nodiscard]] JsonResult call(const Request &request, const std::stop_token &stop = {});
    [[nodiscard]] Result<Answer> sendUntilTaken(const Request &request, const std::stop_token &callStop);
    [[nodiscard]] Result<Answer> send(const Request &what, const QByteArray &token, const std::stop_token &stop);

    Connection m_connection;
    std::stop_token m_stop;
    std::unique_ptr<QNetworkAccessManager> m_network;
    Pacer *m_pacer = nullptr;
    bool m_isLocal = false;
    bool m_hasConnected = false;
};

/// Sleeps, unless a stop request comes first; false if it did.
[[nodiscard]] bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop);

} // namespace flowbench
