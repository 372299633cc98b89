#pragma once

#include <QUrl>

class QNetworkAccessManager;
class QNetworkRequest;

// How every request that carries a credential leaves Flowbench.
namespace flowbench {

[[nodiscard]] bool isLoopback(const QUrl &url);

/// HTTPS, or HTTP that stays on this machine.
[[nodiscard]] bool isPrivateChannel(const QUrl &url);

/// For calls to `host`: the system's proxy unless it is on loopback, the system's certificates and those that the
/// environment names, no redirects, and a limit on silence.
void configure(QNetworkAccessManager &network, const QUrl &host);

/// With Flowbench's user agent, and without cookies or HTTP/2.
[[nodiscard]] QNetworkRequest requestFor(const QUrl &url);

} // namespace flowbench
