#include "core/run/client/exchange.h"

#include "core/run/client/rate_limiter.h"
#include "core/run/client/rest_client.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using Outcome = Exchange::Outcome;

constexpr qint64 slowestBytesPerMs = 16;

/// A request body that cannot be rewound, which stops Qt from silently sending the request a second time.
class NonRewindableBody : public QIODevice {
public:
    explicit NonRewindableBody(QByteArray content) : m_content(std::move(content))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 bytesAvailable() const override { return m_content.size() - m_given; }
    bool reset() override { return m_given == 0; }

protected:
    qint64 readData(char *data, qint64 most) override
    {
        const qint64 count = std::min(most, m_content.size() - m_given);
        std::copy_n(m_content.constData() + m_given, count, data);
        m_given += count;
        return count > 0 || most == 0 ? count : -1;
    }
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    QByteArray m_content;
    qint64 m_given = 0;
};

bool isUnreached(QNetworkReply::NetworkError error)
{
    return error == QNetworkReply::ConnectionRefusedError || error == QNetworkReply::HostNotFoundError
           || error == QNetworkReply::SslHandshakeFailedError || error == QNetworkReply::ProxyConnectionRefusedError
           || error == QNetworkReply::ProxyNotFoundError || error == QNetworkReply::ProxyAuthenticationRequiredError;
}

Exchange resultOf(QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 0 || (status < 300 && reply.error() != QNetworkReply::NoError)) {
        const bool wasNotResent = reply.error() == QNetworkReply::ContentReSendError;
        return {isUnreached(reply.error()) ? Outcome::Unreached : Outcome::Lost,
                wasNotResent ? Tr::tr("Connection closed") : reply.errorString()};
    }
    Exchange exchange{.status = status, .body = reply.readAll()};
    exchange.isPage = reply.rawHeader("Content-Type").startsWith("text/html")
                      || (status >= 300 && exchange.body.left(100).trimmed().startsWith('<'));
    bool isNumber = false;
    if (const uint seconds = reply.rawHeader("Retry-After").toUInt(&isNumber); isNumber)
        exchange.retryAfter = std::chrono::seconds(seconds);
    return exchange;
}

Result<Exchange> await(QNetworkReply &reply, const ExchangeRules &rules, const std::stop_token &stop)
{
    QEventLoop loop;
    QElapsedTimer clock;
    QTimer limit;
    qint64 sent = 0;
    qint64 received = 0;
    bool isTooLarge = false;
    const auto extend = [&] {
        const std::chrono::milliseconds earned((sent + received) / slowestBytesPerMs - clock.elapsed());
        limit.start(std::clamp(rules.inactivityTimeout + earned, 0ms, rules.inactivityTimeout));
    };
    QObject::connect(&limit, &QTimer::timeout, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::uploadProgress, &loop, [&](qint64 count) {
        sent = std::max(sent, count);
        extend();
    });
    QObject::connect(&reply, &QNetworkReply::downloadProgress, &loop, [&](qint64 count, qint64 total) {
        received = count;
        extend();
        isTooLarge |= std::max(count, total) > rules.maxBytes;
        if (isTooLarge)
            loop.quit();
    });
    const std::stop_callback onStop(stop, [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    clock.start();
    extend();
    loop.exec();
    if (isTooLarge || reply.bytesAvailable() > rules.maxBytes)
        return Exchange{Outcome::TooLarge, Tr::tr("It is larger than %1 MB.").arg(rules.maxBytes / 1024 / 1024)};
    if (reply.isFinished())
        return resultOf(reply);
    if (stop.stop_requested())
        return cancelled();
    return Exchange{Outcome::Lost, Tr::tr("It took too long.")};
}

} // namespace

Result<Exchange> exchangeWith(QNetworkAccessManager &network, QNetworkRequest request, const QByteArray &verb,
                              const std::optional<QByteArray> &body, const ExchangeRules &rules,
                              const std::stop_token &stop)
{
    if (rules.limiter && !sleepFor(rules.limiter->waitFor(1), stop))
        return cancelled();
    const RateLimiter::Clock::time_point start = RateLimiter::Clock::now();
    std::optional<NonRewindableBody> once;
    if (rules.sendsOnce && body) {
        once.emplace(*body);
        // Use a new connection: an idle one may be dead, and that failure would look like a lost response.
        network.clearConnectionCache();
        request.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
        request.setHeader(QNetworkRequest::ContentLengthHeader, body->size());
    }
    const std::unique_ptr<QNetworkReply> reply(once   ? network.sendCustomRequest(request, verb, &*once)
                                               : body ? network.sendCustomRequest(request, verb, *body)
                                                      : network.sendCustomRequest(request, verb));
    Result<Exchange> exchange = await(*reply, rules, stop);
    if (!reply->isFinished())
        reply->abort();
    if (rules.limiter)
        rules.limiter->note(start);
    return exchange;
}

} // namespace flowbench
