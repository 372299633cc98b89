#include "core/run/client/run_poller.h"

#include <QScopeGuard>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Part = AttemptReader::Part;

// Bounds of the polling period. The longest leaves time to read the pages, so that a change shows within 2 s.
constexpr milliseconds shortestPeriod = 400ms;
constexpr milliseconds longestPeriod = 1250ms;
constexpr auto longestRound = 700ms;
constexpr auto retryPause = 500ms;
constexpr auto longestOutage = 30s;
constexpr int mostTries = 4;
constexpr int mostRefreshesInARow = 2;

QString about(const PendingFetch &fetch, const QString &text)
{
    return Tr::tr("Task '%1': %2").arg(fetch.taskKeys.join(u'.'), text);
}

/// Whether the fetch updates the states of iterations, a child run or a running attempt, rather than a final output.
bool isRefresh(const PendingFetch &fetch)
{
    return !fetch.part || !hasEnded(fetch.state);
}

} // namespace

RunPoller::RunPoller(RestClient &rest, qint64 runId, const FetchOptions &options)
    : RunCollector(rest, runId, options), m_limiter(rest.limiter() ? *rest.limiter() : m_ownLimiter)
{
}

RunPoller::Clock::time_point RunPoller::dueTime(const PendingFetch &fetch) const
{
    const auto tries = m_tries.find(idOf(fetch));
    return tries == m_tries.end() ? Clock::time_point() : tries->second.notBefore;
}

Result<> RunPoller::waitForChange(const std::stop_token &stop)
{
    Clock::time_point due = m_own.isFinal ? Clock::now() + longestPeriod : m_statesDue;
    for (const PendingFetch &fetch : m_tree.pendingFetches())
        due = std::min(due, dueTime(fetch));
    // Wait until the whole round fits the rate limit: a pause within it would delay the states already read.
    const bool isOnePageWithFetches = m_own.pageCount == 1 && !m_tree.pendingFetches().isEmpty();
    const qsizetype requests = m_own.isFinal || m_owesFetches ? 1 : m_own.pageCount + (isOnePageWithFetches ? 1 : 0);
    const milliseconds untilDue = std::chrono::ceil<milliseconds>(std::max(due, Clock::now()) - Clock::now());
    return sleepFor(std::max(untilDue, m_limiter.waitFor(requests)), stop) ? Result<>() : cancelled();
}

Result<RunRecord> RunPoller::collect()
{
    const auto release = qScopeGuard([this, earlier = m_rest.limiter()] { m_rest.setRateLimiter(earlier); });
    m_rest.setRateLimiter(&m_limiter);
    const Clock::time_point start = Clock::now();
    // With several pages, always read the states: a round of other fetches would use up the requests that they need.
    const bool readsStates =
        !std::exchange(m_owesFetches, false) && !m_own.isFinal && (start >= m_statesDue || m_own.pageCount > 1);
    if (readsStates) {
        TRY(readStates());
    }
    RunRecord record = m_tree.build();
    // Reading several pages is slow, so return their states now and leave the pending fetches for the next round.
    m_owesFetches = readsStates && m_own.pageCount > 1 && nextFetch();
    for (bool isFirst = true; const std::optional<PendingFetch> fetch = nextFetch(); isFirst = false) {
        const bool isBusy = m_limiter.waitFor(1) > 0ms || Clock::now() - start > longestRound;
        if (m_owesFetches || (isBusy && !isFirst))
            break;
        TRY(perform(*fetch));
        record = m_tree.build();
    }
    m_warnings.removeDuplicates();
    record.notices = noticesOf(u"output"_s, m_warnings);
    if (const QStringList gaps = m_gaps + m_tree.gaps(); !gaps.isEmpty()) {
        record.machineFault = gaps.first();
        if (gaps.size() > 1)
            record.machineFault += u' ' + Tr::tr("Further outputs that could not be read: %1.").arg(gaps.size() - 1);
    }
    return record;
}

Result<> RunPoller::readStates()
{
    const Clock::time_point start = Clock::now();
    const QJsonObject before = m_own.run;
    Result<bool> isWhole = false;
    while (isWhole && !*isWhole)
        isWhole = m_own.readNext(m_rest, m_runId, false);
    // Changes come in bursts, as one task's end starts the next.
    const bool hasChanged = m_own.run.value(u"tasks") != before[u"tasks"];
    m_period = std::clamp(hasChanged ? shortestPeriod : m_period * 3 / 2, shortestPeriod, longestPeriod);
    m_statesDue = start + m_period;
    return isWhole.map([](bool) {});
}

std::optional<PendingFetch> RunPoller::nextFetch() const
{
    const QString preferred = m_tree.options().preferredTask ? m_tree.options().preferredTask() : QString();
    const bool isOutputsTurn = m_refreshesInARow >= mostRefreshesInARow;
    const auto rankOf = [&](const PendingFetch &fetch) {
        return std::tuple(!fetch.taskKeys.contains(preferred) || (isRefresh(fetch) && isOutputsTurn),
                          isRefresh(fetch) == isOutputsTurn, !countsAsFailure(fetch.state), dueTime(fetch));
    };
    const Clock::time_point now = Clock::now();
    const PendingFetch *best = nullptr;
    for (const PendingFetch &fetch : m_tree.pendingFetches()) {
        if (dueTime(fetch) <= now && (!best || rankOf(fetch) < rankOf(*best)))
            best = &fetch;
    }
    return best ? std::optional(*best) : std::nullopt;
}

Result<> RunPoller::perform(const PendingFetch &fetch)
{
    const bool isOver = hasEnded(fetch.state);
    Outage &outage = m_outages[fetch.part];
    if (isOver && m_own.isFinal && outage.length > longestOutage) {
        giveUp(fetch, outage.cause);
        return {};
    }
    m_refreshesInARow = isRefresh(fetch) ? m_refreshesInARow + 1 : 0;
    Tries &tries = m_tries[idOf(fetch)];
    const bool isLastTry = tries.count + 1 >= mostTries;
    const Clock::time_point start = Clock::now();
    const Result<bool> isDone = fetch.part ? m_tree.attempt(fetch.runId).fetch(m_rest, *fetch.part, isLastTry)
                                           : m_tree.listing(fetch.runId).readNext(m_rest, fetch.runId, isOver);
    if (!isDone && isDone.error().kind == Error::Kind::Cancelled)
        return fail(isDone.error());
    if (isDone)
        outage = {};
    for (const QString &warning : fetch.part ? m_tree.attempt(fetch.runId).takeWarnings() : QStringList())
        m_warnings.append(about(fetch, warning));

    if (isDone && !fetch.part) {
        // If the listing has more pages, the next one is due at once.
        tries.notBefore = *isDone ? start + (isOver ? retryPause : 1s) : tries.notBefore;
        return {};
    }
    ++tries.count;
    tries.notBefore = Clock::now() + (isOver ? retryPause * tries.count : std::min(retryPause * tries.count, 1500ms));
    if (isDone || !isOver)
        return {};
    // `Network` is not retried here: RestClient has already retried it, and hundreds more fetches may be waiting.
    const Error::Kind kind = isDone.error().kind;
    if (kind == Error::Kind::Network)
        outage = {outage.length + (Clock::now() - start), isDone.error()};
    if (isLastTry || kind == Error::Kind::Network || kind == Error::Kind::Io || kind == Error::Kind::Unauthorized)
        giveUp(fetch, isDone.error());
    return {};
}

void RunPoller::giveUp(const PendingFetch &fetch, const Error &cause)
{
    if (!fetch.part)
        m_tree.listing(fetch.runId).isFinal = true;
    else if (!m_tree.attempt(fetch.runId).giveUp(*fetch.part, cause))
        return;
    const bool isHarmless = fetch.part == Part::Cells && !m_tree.options().needsCells;
    (isHarmless ? m_warnings : m_gaps).append(about(fetch, failureOf(fetch) + u' ' + cause.message));
}

} // namespace flowbench
