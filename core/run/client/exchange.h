#pragma once

#include "core/common/base/result.h"

#include <QNetworkRequest>

#include <chrono>
#include <optional>
#include <stop_token>

class QNetworkAccessManager;

namespace flowbench {

class RateLimiter;

/// The result of one HTTP request.
struct Exchange {
    enum class Outcome {
        Answered,
        Unreached, ///< No connection was made, so nothing was sent.
        Lost,      ///< No whole response arrived, but the request may have taken effect.
        TooLarge,
    };

    Outcome outcome = Outcome::Answered;
    QString fault; ///< Why there is no response.
    int status = 0;
    QByteArray body;
    bool isPage = false; ///< The body is HTML, as from a gateway or a login portal.
    std::optional<std::chrono::seconds> retryAfter;

    [[nodiscard]] bool isRefusal() const { return status == 401 || status == 403; }
};

struct ExchangeRules {
    /// The inactivity timeout. It also limits the total time, plus an allowance per byte, to cut off a slow trickle.
    std::chrono::milliseconds inactivityTimeout{};
    qint64 maxBytes = 0;
    bool sendsOnce = false; ///< Otherwise Qt sends again by itself when the connection closes without an answer.
    RateLimiter *limiter = nullptr;
};

/// Sends one request and blocks. The only error is `Cancelled`; other failures are reported in the Exchange.
[[nodiscard]] Result<Exchange> exchangeWith(QNetworkAccessManager &network, QNetworkRequest request,
                                            const QByteArray &verb, const std::optional<QByteArray> &body,
                                            const ExchangeRules &rules, const std::stop_token &stop);

} // namespace flowbench
