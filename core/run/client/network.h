#pragma once

#include <QUrl>

class QNetworkAccessManager;
class QNetworkRequest;

// Network settings for every request that carries a credential.
namespace flowbench {

[[nodiscard]] bool isLoopback(const QUrl &url);

/// Whether the URL is HTTPS, or HTTP that stays on this machine.
[[nodiscard]] bool isSecureUrl(const QUrl &url);

/// Sets up `network` for `host`: the system's proxy unless the host is on loopback, the system's certificates and those
/// that the environment names, no redirects, and an inactivity timeout.
void configure(QNetworkAccessManager &network, const QUrl &host);

/// Returns a request with Flowbench's user agent, and without cookies or HTTP/2.
[[nodiscard]] QNetworkRequest requestFor(const QUrl &url);

} // namespace flowbench
