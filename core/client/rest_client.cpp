#include "core/client/rest_client.h"

#include "core/client/responses.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

#include <condition_variable>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr int silenceLimitMs = 120'000;
constexpr auto retryBudget = 300s;

void configure(QNetworkAccessManager &network, const QUrl &host)
{
    if (QHostAddress(host.host()).isLoopback())
        network.setProxy(QNetworkProxy::NoProxy);
    // A redirect could carry the token to another host.
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network.setTransferTimeout(silenceLimitMs);
}

class FixedToken : public TokenSource {
public:
    explicit FixedToken(QByteArray token) : m_token(std::move(token)) {}

    Result<QByteArray> token(const std::stop_token &) override { return m_token; }
    bool discard(const QByteArray &) override { return false; }

private:
    QByteArray m_token;
};

} // namespace

struct RestClient::Request {
    QByteArray verb;
    QString path;
    TextMap query;
    std::optional<QByteArray> body;
    QByteArray contentType = "application/json";
};

struct RestClient::Answer {
    int status = 0;
    QByteArray body;
    std::chrono::seconds retryAfter{};
};

RestClient::RestClient(QUrl host, QByteArray token)
    : RestClient(Connection{std::move(host), {}, std::make_shared<FixedToken>(std::move(token))})
{
}

RestClient::RestClient(Connection connection, std::stop_token stop)
    : m_connection(std::move(connection)), m_stop(std::move(stop)), m_network(std::make_unique<QNetworkAccessManager>())
{
    configure(*m_network, m_connection.host);
}

RestClient::~RestClient() = default;

JsonResult RestClient::get(const QString &path, const TextMap &query, const std::stop_token &stop)
{
    return call({"GET", path, query}, stop);
}

JsonResult RestClient::post(const QString &path, const QJsonObject &body, const TextMap &query)
{
    return change("POST", path, body, query);
}

JsonResult RestClient::postRepeatable(const QString &path, const QJsonObject &body)
{
    return post(path, body);
}

JsonResult RestClient::change(const QByteArray &verb, const QString &path, const QJsonObject &body,
                              const TextMap &query)
{
    return call({verb, path, query, compactJson(body)});
}

JsonResult RestClient::remove(const QString &path, const TextMap &query)
{
    return call({"DELETE", path, query});
}

JsonResult RestClient::upload(const QByteArray &verb, const QString &path, const QByteArray &content,
                              const TextMap &query)
{
    return call({verb, path, query, content, "application/octet-stream"});
}

Result<QByteArray> RestClient::download(const QString &path, const TextMap &query)
{
    return sendUntilTaken({"GET", path, query}, {}).and_then([](const Answer &answer) {
        return readResponse(answer.status, answer.status == 200 ? QByteArray() : answer.body)
            .map([&](const QJsonObject &) { return answer.body; });
    });
}

JsonResult RestClient::call(const Request &request, const std::stop_token &stop)
{
    return sendUntilTaken(request, stop).and_then([](const Answer &answer) {
        return readResponse(answer.status, answer.body);
    });
}

Result<RestClient::Answer> RestClient::sendUntilTaken(const Request &request, const std::stop_token &stop)
{
    // QUrlQuery would leave the + of a page token as it is, and servers read that as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : request.query.asKeyValueRange())
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    QUrl url = m_connection.host;
    url.setPath(request.path);
    if (!pairs.isEmpty())
        url.setQuery(QString::fromLatin1(pairs.join('&')));

    const QDeadlineTimer budget(retryBudget);
    while (true) {
        Result<Answer> answer = send(url, request, stop);
        if (!answer)
            return fail(answer.error());
        const bool overloaded = answer->status == 429 || answer->status == 503;
        if (!overloaded || answer->retryAfter > budget.remainingTimeAsDuration())
            return answer;
        if (!sleepFor(answer->retryAfter, stop))
            return cancelled();
    }
}

Result<RestClient::Answer> RestClient::send(const QUrl &url, const Request &what, const std::stop_token &stop)
{
    const Result<QByteArray> token = m_connection.tokens->token(stop);
    if (!token)
        return fail(token.error());
    QNetworkRequest request(url);
    request.setRawHeader("Authorization", "Bearer " + *token);
    for (const auto &[name, value] : std::as_const(m_connection.headers).asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());
    request.setHeader(QNetworkRequest::UserAgentHeader, u"flowbench"_s);
    if (what.body)
        request.setRawHeader("Content-Type", what.contentType);
    const std::unique_ptr<QNetworkReply> reply(what.body ? m_network->sendCustomRequest(request, what.verb, *what.body)
                                                         : m_network->sendCustomRequest(request, what.verb));

    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(stop, [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    loop.exec();
    if (!reply->isFinished())
        return cancelled();

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 0 || (status < 300 && reply->error() != QNetworkReply::NoError)) {
        return fail(
            Error::Kind::Network,
            Tr::tr("No answer from the workspace at %1: %2").arg(m_connection.host.toString(), reply->errorString()));
    }
    bool isNumber = false;
    const uint seconds = reply->rawHeader("Retry-After").toUInt(&isNumber);
    return Answer{status, reply->readAll(), std::chrono::seconds(isNumber ? seconds : 1)};
}

Result<QByteArray> downloadSignedLink(const QUrl &link, const TextMap &headers, qint64 maxBytes)
{
    QNetworkAccessManager network;
    configure(network, link);
    if (link.scheme() != u"https" && !(link.scheme() == u"http" && QHostAddress(link.host()).isLoopback()))
        return badInput(Tr::tr("The link is not an HTTPS address."));
    QNetworkRequest request(link);
    // Or Qt would unpack what a store labels as compressed.
    request.setRawHeader("Accept-Encoding", "identity");
    for (const auto &[name, value] : headers.asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());
    const std::unique_ptr<QNetworkReply> reply(network.get(request));
    QEventLoop loop;
    bool isTooLarge = false;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply.get(), &QNetworkReply::downloadProgress, &loop, [&](qint64 received, qint64 total) {
        isTooLarge |= std::max(received, total) > maxBytes;
        if (isTooLarge)
            loop.quit();
    });
    loop.exec();
    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    // Qt's own error text would show the link.
    if (isTooLarge || reply->bytesAvailable() > maxBytes)
        return badInput(Tr::tr("It is larger than %1 MB.").arg(maxBytes / 1024 / 1024));
    if (status == 401 || status == 403)
        return fail(Error::Kind::Unauthorized, Tr::tr("Its link has expired or was refused."));
    if (status != 0 && status != 200)
        return fail(Error::Kind::Network, Tr::tr("Its link answered with status %1.").arg(status));
    if (reply->error() != QNetworkReply::NoError)
        return fail(Error::Kind::Network, Tr::tr("The download was cut short."));
    return reply->readAll();
}

bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

} // namespace flowbench
