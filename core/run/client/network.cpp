#include "core/run/client/network.h"

#include "core/common/base/files.h"

#include <QDir>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkRequest>
#include <QSslConfiguration>

#include <mutex>

namespace flowbench {
namespace {

constexpr int silenceLimitMs = 120'000;

/// Trusts the CA certificates named by the variables that OpenSSL, Go, Python and curl use, which Qt ignores.
void loadCaCertificatesFromEnvironment()
{
    QStringList files;
    for (const char *variable : {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"})
        files.append(QFileInfo(qEnvironmentVariable(variable)).canonicalFilePath());
    for (const QString &folder : qEnvironmentVariable("SSL_CERT_DIR").split(u':', Qt::SkipEmptyParts)) {
        for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files))
            files.append(file.canonicalFilePath());
    }
    files.removeAll(QString());
    files.removeDuplicates();
    if (files.isEmpty())
        return;
    QList<QSslCertificate> authorities = QSslConfiguration::systemCaCertificates();
    for (const QString &file : std::as_const(files))
        authorities += QSslCertificate::fromData(readFile(file).value_or(QByteArray()));
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setCaCertificates(authorities);
    QSslConfiguration::setDefaultConfiguration(configuration);
}

} // namespace

bool isLoopback(const QUrl &url)
{
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
}

bool isSecureUrl(const QUrl &url)
{
    return url.scheme() == u"https" || (url.scheme() == u"http" && isLoopback(url));
}

void configure(QNetworkAccessManager &network, const QUrl &host)
{
    static std::once_flag authoritiesRead;
    if (host.scheme() == u"https")
        std::call_once(authoritiesRead, loadCaCertificatesFromEnvironment);
    if (isLoopback(host))
        network.setProxy(QNetworkProxy::NoProxy);
    // A redirect could carry the token to another host.
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network.setTransferTimeout(silenceLimitMs);
}

QNetworkRequest requestFor(const QUrl &url)
{
    QNetworkRequest request(url);
    request.setHeader(QNetworkRequest::UserAgentHeader, u"flowbench"_s);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    // For HTTP/2, Qt handles refusals and dropped connections in separate code, which no test covers.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    return request;
}

} // namespace flowbench
