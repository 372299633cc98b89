#include "core/run/client/rest_client.h"

#include "core/common/base/secret_text.h"
#include "core/run/client/exchange.h"
#include "core/run/client/network.h"
#include "core/run/client/responses.h"
#include "core/run/client/retries.h"

#include <QNetworkAccessManager>
#include <QRegularExpression>

#include <condition_variable>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr auto localSilenceLimit = 120s;
constexpr qint64 maxAnswerBytes = qint64(1024) * 1024 * 1024;

class FixedToken : public TokenSource {
public:
    explicit FixedToken(QByteArray token) : m_token(std::move(token)) {}

    Result<QByteArray> token(const std::stop_token &) override { return m_token; }
    bool discard(const QByteArray &) override { return false; }

private:
    QByteArray m_token;
};

QUrl addressOf(QUrl host, const QString &path, const TextMap &query)
{
    // QUrlQuery would leave the + of a page token as it is, and servers read that as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : query.asKeyValueRange())
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    host.setPath(path);
    if (!pairs.isEmpty())
        host.setQuery(QString::fromLatin1(pairs.join('&')));
    return host;
}

void addHeaders(QNetworkRequest &request, const TextMap &headers)
{
    for (const auto &[name, value] : headers.asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());
}

/// Removes the token and the query strings of URLs, since a server's error may quote the request or a signed link.
Error withoutCredentials(Error error, const QByteArray &token)
{
    static const QRegularExpression linkQuery(uR"((https?://[^\s?"']+)\?[^\s"']*)"_s);
    error.message.replace(QString::fromUtf8(token), redactedMark.toString()).replace(linkQuery, uR"(\1)"_s);
    return error;
}

/// Databricks refuses a token that has expired with 403 too.
bool mayBeAboutToken(const Error &refusal)
{
    return refusal.code != u"PERMISSION_DENIED" || refusal.message.contains(u"token", Qt::CaseInsensitive);
}

} // namespace

struct RestClient::Request {
    QByteArray verb;
    QString path;
    TextMap query;
    std::optional<QByteArray> body;
    QByteArray contentType = "application/json";
    bool wantsBytes = false;
    bool isIdempotent = verb == "GET" || verb == "PUT" || verb == "DELETE";
};

struct RestClient::Answer {
    Exchange exchange;
    JsonResult json;
};

RestClient::RestClient(QUrl host, QByteArray token)
    : RestClient(Connection{std::move(host), {}, std::make_shared<FixedToken>(std::move(token))})
{
    m_isLocal = true;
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
    return call({.verb = "POST", .path = path, .body = compactJson(body), .isIdempotent = true});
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
    const Answer answer = TRY(sendWithRetries({.verb = "GET", .path = path, .query = query, .wantsBytes = true}, {}));
    return answer.json.map([&](const QJsonObject &) { return answer.exchange.body; });
}

JsonResult RestClient::call(const Request &request, const std::stop_token &stop)
{
    return TRY(sendWithRetries(request, stop)).json;
}

Result<RestClient::Answer> RestClient::sendWithRetries(const Request &request, const std::stop_token &callStop)
{
    const std::stop_source either;
    const std::stop_callback onCallStop(callStop, [&] { either.request_stop(); });
    const std::stop_callback onClientStop(m_stop, [&] { either.request_stop(); });
    const std::stop_token stop = either.get_token();

    Retries retries(m_connection.retryTimeout, request.isIdempotent);
    bool hasRenewed = false;
    while (!stop.stop_requested()) {
        const QByteArray token = TRY(m_connection.tokens->token(stop));
        Result<Answer> answer = send(request, token, stop);
        if (!answer || answer->json)
            return answer;
        const Exchange &exchange = answer->exchange;
        if (exchange.isRefusal() && mayBeAboutToken(answer->json.error()) && !std::exchange(hasRenewed, true)
            && m_connection.tokens->discard(token))
            continue;
        const auto wait = m_isLocal ? retries.whenOverloaded(exchange) : retries.after(exchange, m_hasConnected);
        if (!wait)
            return answer;
        std::ignore = sleepFor(*wait, stop);
    }
    return cancelled();
}

Result<RestClient::Answer> RestClient::send(const Request &what, const QByteArray &token, const std::stop_token &stop)
{
    QNetworkRequest request = requestFor(addressOf(m_connection.host, what.path, what.query));
    request.setRawHeader("Authorization", "Bearer " + token);
    addHeaders(request, m_connection.headers);
    if (what.body)
        request.setRawHeader("Content-Type", what.contentType);
    const ExchangeRules rules{.inactivityTimeout = m_isLocal ? localSilenceLimit : m_connection.httpTimeout,
                              .maxBytes = maxAnswerBytes,
                              .sendsOnce = !m_isLocal && !what.isIdempotent,
                              .limiter = m_limiter};
    Exchange done = TRY(exchangeWith(*m_network, request, what.verb, what.body, rules, stop));
    m_hasConnected |= done.outcome != Exchange::Outcome::Unreached;

    const QString host = m_connection.host.toString(QUrl::RemoveUserInfo);
    if (done.outcome != Exchange::Outcome::Answered) {
        const Error lost{Error::Kind::Network, Tr::tr("No answer from the workspace at %1: %2").arg(host, done.fault)};
        return Answer{done, fail(m_isLocal ? lost : withoutCredentials(lost, token))};
    }
    if (done.status >= 300 && !m_isLocal)
        done.body.replace(token, redactedMark.toUtf8()); // Redact before truncation can split the token.
    JsonResult json = readResponse(done.status, what.wantsBytes && done.status == 200 ? QByteArray() : done.body);
    if (m_isLocal)
        return Answer{done, json};
    if (done.status >= 300 && done.status < 400) {
        json = fail(Error::Kind::Network, Tr::tr("%1 redirects to another address, which is not followed.").arg(host));
    } else if (done.isPage && !done.isRefusal() && (what.wantsBytes || !json)) {
        // A gateway's 404 does not say that anything is gone.
        const QString detail = done.status < 300 ? Tr::tr("It may be asking to sign in.") : json.error().message;
        json =
            fail(Error::Kind::Network,
                 Tr::tr("%1 answered with a web page, status %2. %3").arg(host, QString::number(done.status), detail));
    }
    return Answer{done, json.map_error([&](const Error &error) { return withoutCredentials(error, token); })};
}

Result<QByteArray> RestClient::downloadSignedLink(const QUrl &link, const TextMap &headers, qint64 maxBytes)
{
    if (!isSecureUrl(link) || (isLoopback(link) && !isLoopback(host())))
        return badInput(Tr::tr("The link is not an HTTPS address."));
    QNetworkAccessManager network;
    configure(network, link);
    QNetworkRequest request = requestFor(link);
    // Without this header, Qt would decompress a file that the storage service labels as compressed.
    request.setRawHeader("Accept-Encoding", "identity");
    addHeaders(request, headers);
    const ExchangeRules rules{
        .inactivityTimeout = m_connection.httpTimeout, .maxBytes = maxBytes, .limiter = m_limiter};
    const Exchange done = TRY(exchangeWith(network, request, "GET", {}, rules, m_stop));
    // Qt's own error text would show the link.
    if (done.outcome == Exchange::Outcome::TooLarge)
        return badInput(done.fault);
    if (done.outcome != Exchange::Outcome::Answered)
        return fail(Error::Kind::Network, Tr::tr("The download was cut short."));
    if (done.isRefusal())
        return fail(Error::Kind::Unauthorized, Tr::tr("Its link has expired or was refused."));
    if (done.status != 200)
        return fail(Error::Kind::Network, Tr::tr("Its link answered with status %1.").arg(done.status));
    return done.body;
}

bool sleepFor(std::chrono::milliseconds time, const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

} // namespace flowbench
