#pragma once

#include "core/common/base/result.h"

#include <QUrl>

#include <chrono>
#include <memory>
#include <stop_token>

namespace flowbench {

/// Gives a workspace's bearer token, and renews it. It may be asked from any thread, and blocks.
class TokenSource {
public:
    virtual ~TokenSource() = default;

    [[nodiscard]] virtual Result<QByteArray> token(const std::stop_token &stop) = 0;
    /// The workspace has refused that token. True if asking again may give another.
    [[nodiscard]] virtual bool discard(const QByteArray &refused) = 0;
};

/// How to reach a workspace that a profile names. Cheap to copy, and copies share the token.
struct Connection {
    QUrl host;
    QString profile;
    std::shared_ptr<TokenSource> tokens;
    TextMap headers;     ///< For every call, such as the workspace's id on a host that serves many.
    QString warehouseId; ///< The profile's, if it has one.
    /// For one request, which gets more for a large body, and for all tries of one call.
    std::chrono::milliseconds httpTimeout = std::chrono::seconds(60);
    std::chrono::milliseconds retryTimeout = std::chrono::seconds(300);
};

} // namespace flowbench
