#pragma once

#include "core/common/base/result.h"

#include <QNetworkRequest>

#include <chrono>
#include <optional>
#include <stop_token>

class QNetworkAccessManager;

namespace flowbench {

class Pacer;

/// What came of one HTTP request.
struct Exchange {
    enum class Outcome {
        Answered,
        Unreached, ///< No connection was made, so nothing was sent.
        Lost,      ///< It may have taken effect.
        TooLarge,
    };

    Outcome outcome = Outcome::Answered;
    QString fault; ///< Why it was not answered.
    int status = 0;
    QByteArray body;
    bool isPage = false; ///< HTML, as a gateway or a login portal sends it.
    std::optional<std::chrono::seconds> retryAfter;

    [[nodiscard]] bool isRefusal() const { return status == 401 || status == 403; }
};

struct ExchangeRules {
    /// Also the limit of the whole, which grows with the bytes moved: a trickle is cut off, and a large body is not.
    std::chrono::milliseconds silenceLimit{};
    qint64 maxBytes = 0;
    bool sendsOnce = false; ///< Otherwise Qt sends again by itself when the connection closes without an answer.
    Pacer *pacer = nullptr;
};

/// Its only error is `Cancelled`. Blocks.
[[nodiscard]] Result<Exchange> exchangeWith(QNetworkAccessManager &network, QNetworkRequest request,
                                            const QByteArray &verb, const std::optional<QByteArray> &body,
                                            const ExchangeRules &rules, const std::stop_token &stop);

} // namespace flowbench
