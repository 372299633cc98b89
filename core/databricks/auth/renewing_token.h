#pragma once

#include "core/run/client/connection.h"

#include <QDateTime>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace flowbench {

/// Its times are by the wall clock, which goes on while a laptop sleeps.
struct Token {
    QByteArray text;
    qint64 renewAtMs = 0;
    qint64 expiresAtMs = 0;

    [[nodiscard]] static Token lasting(QByteArray text, std::chrono::milliseconds lifetime);
    [[nodiscard]] bool isFresh() const { return QDateTime::currentMSecsSinceEpoch() < renewAtMs; }
};

/// Renews a token shortly before it expires, and after it was refused. Callers that meet share one renewal.
class RenewingToken : public TokenSource {
public:
    /// `refused` is the last token if the workspace turned it down, else empty. Never called twice at once.
    using Fetch = std::function<Result<Token>(const QByteArray &refused, const std::stop_token &stop)>;

    /// With no token left that works, a renewal that gets no answer is tried again for `retryTime`. The first is not.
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
    std::optional<Error> m_failure; ///< Of the last renewal, for those who waited for it.
};

} // namespace flowbench
