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

} // namespace

struct RestClient::Answer {
    int status = 0;
    QByteArray body;
    std::chrono::seconds retryAfter{};
};

RestClient::RestClient(QUrl host, QByteArray token)
    : m_host(std::move(host)), m_token(std::move(token)), m_network(std::make_unique<QNetworkAccessManager>())
{
    if (QHostAddress(m_host.host()).isLoopback())
        m_network->setProxy(QNetworkProxy::NoProxy);
    // A redirect could carry the token to another host.
    m_network->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    m_network->setTransferTimeout(silenceLimitMs);
}

RestClient::~RestClient() = default;

JsonResult RestClient::get(const QString &path, const TextMap &query, const std::stop_token &stop)
{
    return call(path, query, nullptr, stop);
}

JsonResult RestClient::post(const QString &path, const QJsonObject &body, const TextMap &query)
{
    const QByteArray json = compactJson(body);
    return call(path, query, &json, {});
}

JsonResult RestClient::call(const QString &path, const TextMap &query, const QByteArray *body,
                            const std::stop_token &stop)
{
    // QUrlQuery would leave the + of a page token as it is, and servers read that as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : query.asKeyValueRange())
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    QUrl url = m_host;
    url.setPath(path);
    if (!pairs.isEmpty())
        url.setQuery(QString::fromLatin1(pairs.join('&')));

    const QDeadlineTimer budget(retryBudget);
    while (true) {
        const Result<Answer> answer = send(url, body, stop);
        if (!answer)
            return fail(answer.error());
        const bool overloaded = answer->status == 429 || answer->status == 503;
        if (!overloaded || answer->retryAfter > budget.remainingTimeAsDuration())
            return readResponse(answer->status, answer->body);
        if (!sleepFor(answer->retryAfter, stop))
            return cancelled();
    }
}

Result<RestClient::Answer> RestClient::send(const QUrl &url, const QByteArray *body, const std::stop_token &stop)
{
    QNetworkRequest request(url);
    request.setRawHeader("Authorization", "Bearer " + m_token);
    request.setHeader(QNetworkRequest::UserAgentHeader, u"flowbench"_s);
    if (body)
        request.setHeader(QNetworkRequest::ContentTypeHeader, u"application/json"_s);
    const std::unique_ptr<QNetworkReply> reply(body ? m_network->post(request, *body) : m_network->get(request));

    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(stop, [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    loop.exec();
    if (!reply->isFinished())
        return cancelled();

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 0 || (status < 300 && reply->error() != QNetworkReply::NoError)) {
        return fail(Error::Kind::Network,
                    Tr::tr("No answer from the workspace at %1: %2").arg(m_host.toString(), reply->errorString()));
    }
    bool isNumber = false;
    const uint seconds = reply->rawHeader("Retry-After").toUInt(&isNumber);
    return Answer{status, reply->readAll(), std::chrono::seconds(isNumber ? seconds : 1)};
}

bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

} // namespace flowbench
