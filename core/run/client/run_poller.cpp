#include "core/run/client/run_poller.h"

#include <QScopeGuard>

namespace flowbench {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Part = PolledAttempt::Part;

// The longest leaves time to read the pages, so that a state shows within 2 s.
constexpr milliseconds shortestPeriod = 400ms;
constexpr milliseconds longestPeriod = 1250ms;
constexpr auto longestRound = 700ms;
constexpr auto retryPause = 500ms;
constexpr auto longestOutage = 30s;
constexpr int mostTries = 4;
constexpr int mostRefreshesInARow = 2;

QString nameOf(const std::optional<Part> &part)
{
    if (!part)
        return Tr::tr("Its iterations or its child run could not be read.");
    return part == Part::Parameters ? Tr::tr("Its parameters could not be read.")
           : part == Part::Cells    ? Tr::tr("Its cells and printed text could not be read.")
           : part == Part::Update   ? Tr::tr("Its update could not be read.")
                                    : Tr::tr("Its output could not be read.");
}

QString about(const Chore &chore, const QString &text)
{
    return Tr::tr("Task '%1': %2").arg(chore.taskKeys.join(u'.'), text);
}

/// It keeps the states of iterations, of a child's tasks or of an update current.
bool isRefresh(const Chore &chore)
{
    return !chore.part || !hasEnded(chore.state);
}

} // namespace

RunPoller::RunPoller(RestClient &rest, qint64 runId, QHash<qint64, QString> jobKeys, const OutputWishes &wishes)
    : m_rest(rest), m_runId(runId), m_wishes(wishes), m_tree(rest.host(), runId, std::move(jobKeys), wishes),
      m_own(m_tree.listing(runId)), m_pacer(rest.pacer() ? *rest.pacer() : m_ownPacer)
{
}

RunPoller::Clock::time_point RunPoller::dueTime(const Chore &chore) const
{
    const auto tries = m_tries.find(idOf(chore));
    return tries == m_tries.end() ? Clock::time_point() : tries->second.notBefore;
}

Result<> RunPoller::waitForTurn(const std::stop_token &stop)
{
    Clock::time_point due = m_own.isFinal ? Clock::now() + longestPeriod : m_statesDue;
    for (const Chore &chore : m_tree.chores())
        due = std::min(due, dueTime(chore));
    // A pause among a round's requests would hold back the states that were read before it.
    const bool isOnePageWithChores = m_own.pageCount == 1 && !m_tree.chores().isEmpty();
    const qsizetype requests = m_own.isFinal || m_owesChores ? 1 : m_own.pageCount + (isOnePageWithChores ? 1 : 0);
    const milliseconds untilDue = std::chrono::ceil<milliseconds>(std::max(due, Clock::now()) - Clock::now());
    return sleepFor(std::max(untilDue, m_pacer.waitFor(requests)), stop) ? Result<>() : cancelled();
}

Result<RunRecord> RunPoller::poll()
{
    const auto release = qScopeGuard([this, earlier = m_rest.pacer()] { m_rest.setPacer(earlier); });
    m_rest.setPacer(&m_pacer);
    const Clock::time_point start = Clock::now();
    // With several pages, a round without them would take the room that the next reading needs.
    const bool readsStates =
        !std::exchange(m_owesChores, false) && !m_own.isFinal && (start >= m_statesDue || m_own.pageCount > 1);
    if (readsStates) {
        if (const Result<> read = readStates(); !read)
            return fail(read.error());
    }
    RunRecord record = m_tree.build();
    // Several pages have taken long enough, so their states are told before anything else is asked.
    m_owesChores = readsStates && m_own.pageCount > 1 && nextChore();
    for (bool isFirst = true; const std::optional<Chore> chore = nextChore(); isFirst = false) {
        const bool isBusy = m_pacer.waitFor(1) > 0ms || Clock::now() - start > longestRound;
        if (m_owesChores || (isBusy && !isFirst))
            break;
        if (const Result<> done = perform(*chore); !done)
            return fail(done.error());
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

std::optional<Chore> RunPoller::nextChore() const
{
    const QString preferred = m_wishes.preferredTask ? m_wishes.preferredTask() : QString();
    const bool isOutputsTurn = m_refreshesInARow >= mostRefreshesInARow;
    const auto rankOf = [&](const Chore &chore) {
        return std::tuple(!chore.taskKeys.contains(preferred) || (isRefresh(chore) && isOutputsTurn),
                          isRefresh(chore) == isOutputsTurn, !countsAsFailure(chore.state), dueTime(chore));
    };
    const Clock::time_point now = Clock::now();
    const Chore *best = nullptr;
    for (const Chore &chore : m_tree.chores()) {
        if (dueTime(chore) <= now && (!best || rankOf(chore) < rankOf(*best)))
            best = &chore;
    }
    return best ? std::optional(*best) : std::nullopt;
}

Result<> RunPoller::perform(const Chore &chore)
{
    const bool isOver = hasEnded(chore.state);
    Outage &outage = m_outages[chore.part];
    if (isOver && m_own.isFinal && outage.length > longestOutage) {
        giveUp(chore, outage.cause);
        return {};
    }
    m_refreshesInARow = isRefresh(chore) ? m_refreshesInARow + 1 : 0;
    Tries &tries = m_tries[idOf(chore)];
    const bool isLastTry = tries.count + 1 >= mostTries;
    const Clock::time_point start = Clock::now();
    const Result<bool> isDone = chore.part ? m_tree.attempt(chore.runId).fetch(m_rest, *chore.part, isLastTry)
                                           : m_tree.listing(chore.runId).readNext(m_rest, chore.runId, isOver);
    if (!isDone && isDone.error().kind == Error::Kind::Cancelled)
        return fail(isDone.error());
    if (isDone)
        outage = {};
    for (const QString &warning : chore.part ? m_tree.attempt(chore.runId).takeWarnings() : QStringList())
        m_warnings.append(about(chore, warning));

    if (isDone && !chore.part) {
        // Its next page is due at once.
        tries.notBefore = *isDone ? start + (isOver ? retryPause : 1s) : tries.notBefore;
        return {};
    }
    ++tries.count;
    tries.notBefore = Clock::now() + (isOver ? retryPause * tries.count : std::min(retryPause * tries.count, 1500ms));
    if (isDone || !isOver)
        return {};
    // The client has repeated a call that gives `Network`, and hundreds more may be waiting.
    const Error::Kind kind = isDone.error().kind;
    if (kind == Error::Kind::Network)
        outage = {outage.length + (Clock::now() - start), isDone.error()};
    if (isLastTry || kind == Error::Kind::Network || kind == Error::Kind::Io || kind == Error::Kind::Unauthorized)
        giveUp(chore, isDone.error());
    return {};
}

void RunPoller::giveUp(const Chore &chore, const Error &cause)
{
    if (!chore.part)
        m_tree.listing(chore.runId).isFinal = true;
    else if (!m_tree.attempt(chore.runId).giveUp(*chore.part, cause))
        return;
    const bool isHarmless = chore.part == Part::Cells && !m_wishes.needsCells;
    (isHarmless ? m_warnings : m_gaps).append(about(chore, nameOf(chore.part) + u' ' + cause.message));
}

} // namespace flowbench
