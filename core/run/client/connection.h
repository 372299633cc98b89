#pragma once

#include "core/common/base/result.h"

#include <QUrl>

#include <chrono>
#include <memory>
#include <stop_token>

namespace flowbench {

/// Supplies a workspace's bearer token, and renews it. It may be called from any thread, and blocks.
class TokenSource {
public:
    virtual ~TokenSource() = default;

    [[nodiscard]] virtual Result<QByteArray> token(const std::stop_token &stop) = 0;
    /// Reports that the workspace refused this token. Returns true if token() may now return a different one.
    [[nodiscard]] virtual bool discard(const QByteArray &refused) = 0;
};

/// How to reach a workspace that a profile names. Cheap to copy, and copies share the token.
struct Connection {
    QUrl host;
    QString profile;
    std::shared_ptr<TokenSource> tokens;
    TextMap headers;     ///< Sent with every request, such as the workspace's id on a host that serves many.
    QString warehouseId; ///< The profile's SQL warehouse, if it names one.
    /// `httpTimeout` limits one request, and is extended for a large body. `retryTimeout` limits all tries of a call.
    std::chrono::milliseconds httpTimeout = std::chrono::seconds(60);
    std::chrono::milliseconds retryTimeout = std::chrono::seconds(300);
};

} // namespace flowbench
