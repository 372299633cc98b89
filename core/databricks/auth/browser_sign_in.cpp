#include "core/databricks/auth/browser_sign_in.h"

#include "core/databricks/auth/sign_in_http.h"
#include "core/databricks/auth/waiting.h"

#include <QCryptographicHash>
#include <QOAuthHttpServerReplyHandler>
#include <QRandomGenerator>
#include <QTimer>

#include <array>

// Only Qt NetworkAuth's listener is used: in Qt 6.4 its flow has no PKCE and does not report a failed token request.
namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr quint16 firstPort = 8020;
constexpr quint16 lastPort = 8040;
constexpr auto signInTime = 10min;
constexpr auto timeToSendPage = 50ms;

QString base64Url(const QByteArray &bytes)
{
    return QString::fromLatin1(bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals));
}

QString randomWord()
{
    std::array<quint32, 8> numbers{};
    QRandomGenerator::system()->fillRange(numbers.data(), numbers.size());
    return base64Url(QByteArray(reinterpret_cast<const char *>(numbers.data()), sizeof numbers));
}

QString field(const QVariantMap &callback, const QString &name)
{
    return QUrl::fromPercentEncoding(callback[name].toString().replace(u'+', u' ').toUtf8());
}

Result<QString> awaitCode(QOAuthHttpServerReplyHandler &listener, const QString &state,
                          const std::function<void()> &openPage, const std::stop_token &stop)
{
    QEventLoop loop;
    std::optional<QVariantMap> answer;
    QObject::connect(&listener, &QOAuthHttpServerReplyHandler::callbackReceived, &loop, [&](const QVariantMap &fields) {
        // A tab from an earlier attempt, or the browser's favicon request, must not end this sign-in.
        if (answer || field(fields, u"state"_s) != state) {
            listener.setCallbackText(Tr::tr("This is not the sign-in that Flowbench is waiting for."));
            return;
        }
        answer = fields;
        listener.setCallbackText(Tr::tr("You can close this page and go back to Flowbench."));
        QTimer::singleShot(timeToSendPage, &loop, &QEventLoop::quit);
    });
    QTimer::singleShot(0, &loop, openPage);
    waitIn(loop, {signInTime}, stop);

    if (stop.stop_requested())
        return cancelled();
    if (!answer)
        return fail(Error::Kind::Unauthorized, Tr::tr("The browser did not come back within ten minutes."));
    if (const QString code = field(*answer, u"code"_s); !code.isEmpty())
        return code;
    return fail(Error::Kind::Unauthorized,
                Tr::tr("The sign-in was refused (%1: %2).")
                    .arg(field(*answer, u"error"_s), field(*answer, u"error_description"_s)));
}

} // namespace

Result<StoredSignIn> signInByBrowser(const Profile &profile, const std::function<void(const QUrl &)> &openPage,
                                     const std::stop_token &stop)
{
    const OAuthEndpoints endpoints = TRY(discoverEndpoints(profile, stop));
    QOAuthHttpServerReplyHandler listener(QHostAddress::LocalHost, firstPort);
    for (quint16 port = firstPort + 1; port <= lastPort && !listener.isListening(); ++port)
        listener.listen(QHostAddress::LocalHost, port);
    if (!listener.isListening())
        return fail(Error::Kind::Unavailable,
                    Tr::tr("The browser needs a port from %1 to %2 to come back to, and all are in use.")
                        .arg(firstPort)
                        .arg(lastPort));

    const QString clientId = profile.values.value(u"client_id"_s, u"databricks-cli"_s);
    const TextMap client{{u"client_id"_s, clientId},
                         {u"redirect_uri"_s, u"http://localhost:%1"_s.arg(listener.port())}};
    const QString verifier = randomWord();
    QStringList scopes = scopesOf(profile) << u"offline_access"_s;
    scopes.removeDuplicates();
    TextMap question{
        {u"response_type"_s, u"code"_s},
        {u"scope"_s, scopes.join(u' ')},
        {u"state"_s, randomWord()},
        {u"code_challenge"_s, base64Url(QCryptographicHash::hash(verifier.toLatin1(), QCryptographicHash::Sha256))},
        {u"code_challenge_method"_s, u"S256"_s}};
    question.insert(client);
    QUrl page = endpoints.authorize;
    page.setQuery((page.hasQuery() ? page.query(QUrl::FullyEncoded) + u'&' : QString())
                  + QString::fromLatin1(formEncoded(question)));

    const QString code = TRY(awaitCode(listener, question[u"state"_s], [&] { openPage(page); }, stop));
    TextMap form{{u"grant_type"_s, u"authorization_code"_s}, {u"code"_s, code}, {u"code_verifier"_s, verifier}};
    form.insert(client);
    const Grant grant = TRY(requestToken(asClientOf(profile, {endpoints.token, form}), stop));
    return StoredSignIn{endpoints.token, clientId, grant};
}

} // namespace flowbench
