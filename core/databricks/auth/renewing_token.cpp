#include "core/databricks/auth/renewing_token.h"

#include "core/run/client/rest_client.h"

#include <QDeadlineTimer>

namespace flowbench {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds margin = 40s;
constexpr std::chrono::milliseconds pauseAfterFailure = 5s;

Result<Token> fetchUntil(const QDeadlineTimer &deadline, const std::function<Result<Token>()> &fetch,
                         const std::stop_token &stop)
{
    for (std::chrono::milliseconds pause = 100ms;; pause = std::min(pause * 2, pauseAfterFailure)) {
        const Result<Token> fetched = fetch();
        if (fetched || fetched.error().kind != Error::Kind::Network || deadline.hasExpired())
            return fetched;
        if (!sleepFor(pause, stop))
            return cancelled();
    }
}

} // namespace

Token Token::withLifetime(QByteArray text, std::chrono::milliseconds lifetime)
{
    const qint64 end = QDateTime::currentMSecsSinceEpoch() + lifetime.count();
    return {std::move(text), end - std::min(margin, lifetime / 2).count(), end};
}

Result<QByteArray> RenewingToken::token(const std::stop_token &stop)
{
    std::unique_lock guard(m_lock);
    const bool waits = m_isRenewing;
    if (!m_renewed.wait(guard, stop, [this] { return !m_isRenewing; }))
        return cancelled();
    if (m_token.isFresh() && !m_wasRefused)
        return m_token.text;
    if (waits && m_failure)
        return fail(*m_failure);
    if (stop.stop_requested())
        return cancelled();

    m_isRenewing = true;
    const QByteArray refused = m_wasRefused ? m_token.text : QByteArray();
    const QDeadlineTimer deadline(m_token.text.isEmpty() || isUsable() ? 0ms : m_retryTime);
    guard.unlock();
    const Result<Token> fetched = fetchUntil(deadline, [&] { return m_fetch(refused, stop); }, stop);
    guard.lock();
    m_isRenewing = false;
    m_renewed.notify_all();
    return adopt(fetched);
}

bool RenewingToken::isUsable() const
{
    return !m_wasRefused && QDateTime::currentMSecsSinceEpoch() < m_token.expiresAtMs;
}

Result<QByteArray> RenewingToken::adopt(const Result<Token> &fetched)
{
    m_failure.reset();
    if (fetched) {
        m_token = *fetched;
        m_wasRefused = false;
        return m_token.text;
    }
    // One caller's stop request is no reason for the others to fail.
    if (fetched.error().kind == Error::Kind::Cancelled)
        return cancelled();
    if (isUsable()) {
        const qint64 now = QDateTime::currentMSecsSinceEpoch();
        m_token.renewAtMs = std::min<qint64>(now + pauseAfterFailure.count(), m_token.expiresAtMs);
        return m_token.text;
    }
    m_failure = fetched.error();
    return fail(fetched.error());
}

bool RenewingToken::discard(const QByteArray &refused)
{
    const std::lock_guard guard(m_lock);
    m_wasRefused |= refused == m_token.text;
    return true;
}

} // namespace flowbench
