#pragma once

#include "core/base/json.h"
#include "core/client/connection.h"

#include <QUrl>

#include <memory>
#include <stop_token>

class QNetworkAccessManager;

namespace flowbench {

using JsonResult = Result<QJsonObject>;

/// JSON calls to one workspace. Every call blocks, so use it off the UI thread, and on the thread that made it.
/// A call that is answered 429 or 503 is repeated after the wait that the server asks for.
class RestClient {
public:
    RestClient(QUrl host, QByteArray token);
    /// A stop request abandons every call.
    explicit RestClient(Connection connection, std::stop_token stop = {});
    ~RestClient();

    /// A stop request abandons the call, which gives `Cancelled`.
    [[nodiscard]] JsonResult get(const QString &path, const TextMap &query = {}, const std::stop_token &stop = {});
    [[nodiscard]] JsonResult post(const QString &path, const QJsonObject &body = {}, const TextMap &query = {});
    /// For a call that does no harm twice, and so is repeated when its answer is lost, as a GET is. After a lost
    /// answer post() gives `Network`, and the caller has to find out whether the call took effect.
    [[nodiscard]] JsonResult postRepeatable(const QString &path, const QJsonObject &body);
    /// For PUT and PATCH.
    [[nodiscard]] JsonResult change(const QByteArray &verb, const QString &path, const QJsonObject &body,
                                    const TextMap &query = {});
    [[nodiscard]] JsonResult remove(const QString &path, const TextMap &query = {});
    [[nodiscard]] JsonResult upload(const QByteArray &verb, const QString &path, const QByteArray &content,
                                    const TextMap &query = {});
    [[nodiscard]] Result<QByteArray> download(const QString &path, const TextMap &query = {});

private:
    struct Request;
    struct Answer;

    [[nodiscard]] JsonResult call(const Request &request, const std::stop_token &stop = {});
    [[nodiscard]] Result<Answer> sendUntilTaken(const Request &request, const std::stop_token &stop);
    [[nodiscard]] Result<Answer> send(const QUrl &url, const Request &what, const std::stop_token &stop);

    Connection m_connection;
    std::stop_token m_stop;
    std::unique_ptr<QNetworkAccessManager> m_network;
};

/// Sends only `headers`, and no token. An error never holds the link. Blocks.
[[nodiscard]] Result<QByteArray> downloadSignedLink(const QUrl &link, const TextMap &headers, qint64 maxBytes);

/// Sleeps, unless a stop request comes first; false if it did.
[[nodiscard]] bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop);

} // namespace flowbench
