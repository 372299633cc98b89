#pragma once

#include "core/run/client/connection.h"

#include <QDateTime>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace flowbench {

/// An access token. Its times use the wall clock, which keeps running while a laptop sleeps.
struct Token {
    QByteArray text;
    qint64 renewAtMs = 0;
    qint64 expiresAtMs = 0;

    [[nodiscard]] static Token withLifetime(QByteArray text, std::chrono::milliseconds lifetime);
    [[nodiscard]] bool isFresh() const { return QDateTime::currentMSecsSinceEpoch() < renewAtMs; }
};

/// Renews a token shortly before it expires, and after it was rejected. Concurrent callers share one renewal.
class RenewingToken : public TokenSource {
public:
    /// `refused` is the last token if the workspace rejected it, else empty. Never called concurrently.
    using Fetch = std::function<Result<Token>(const QByteArray &refused, const std::stop_token &stop)>;

    /// When no usable token is left, network errors are retried for `retryTime`. The very first fetch is not retried.
    RenewingToken(Fetch fetch, std::chrono::milliseconds retryTime) : m_fetch(std::move(fetch)), m_retryTime(retryTime)
    {
    }

    [[nodiscard]] Result<QByteArray> token(const std::stop_token &stop) override;
    [[nodiscard]] bool discard(const QByteArray &refused) override;

private:
    [[nodiscard]] bool isUsable() const;
    [[nodiscard]] Result<QByteArray> adopt(const Result<Token> &fetched);

    Fetch m_fetch;
    std::chrono::milliseconds m_retryTime;
    std::mutex m_lock;
    std::condition_variable_any m_renewed;
    Token m_token;
    bool m_wasRefused = false;
    bool m_isRenewing = false;
    std::optional<Error> m_failure; ///< The last renewal's error, for the callers that waited for it.
};

} // namespace flowbench
