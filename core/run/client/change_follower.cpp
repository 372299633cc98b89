#include "core/run/client/change_follower.h"

#include "core/run/client/responses.h"

#include <QElapsedTimer>

namespace flowbench {

Result<> ChangeFollower::waitForChange(const std::stop_token &stop)
{
    const TextMap query{{u"run_id"_s, QString::number(m_runId)},
                        {u"after"_s, QString::number(m_revision)},
                        {u"gather_ms"_s, QString::number(3 * m_collectingMs)}};
    const QJsonObject changes = TRY(m_rest.get(u"/api/flowbench/1/runs/changes"_s, query, stop));
    m_revision = changes[u"revision"].toInteger();
    for (const QJsonValue id : changes[u"run_ids"].toArray())
        m_fetched.remove(id.toInteger());
    return {};
}

Result<RunRecord> ChangeFollower::collect()
{
    QElapsedTimer clock;
    clock.start();
    TRY(readListing(m_runId, true));
    RunRecord record;
    // What one round fetches, such as a loop's iterations, may call for another round.
    for (bool hasFetched = true; std::exchange(hasFetched, false);) {
        record = m_tree.build();
        for (const PendingFetch &fetch : m_tree.pendingFetches()) {
            Fetched &fetched = m_fetched[fetch.attemptId];
            if (fetched.state != fetch.state)
                fetched = {fetch.state};
            if (fetched.parts.contains(fetch.part))
                continue;
            fetched.parts.append(fetch.part);
            hasFetched = true;
            TRY(fetch.part ? perform(fetch) : readListing(fetch.runId, fetch.runId != fetch.attemptId));
        }
    }
    m_collectingMs = clock.elapsed();
    record.notices = m_notices = withoutRepeats(m_notices);
    record.machineFault = m_machineFault;
    return record;
}

Result<> ChangeFollower::readListing(qint64 runId, bool isJobRun)
{
    RunListing &listing = m_tree.listing(runId);
    for (bool isWhole = false; !isWhole;)
        isWhole = TRY(listing.readNext(m_rest, runId, false));
    listing.isFinal = hasEnded(readState(listing.run));
    if (isJobRun)
        listing.resolvedParameters = TRY(localJobParameters(m_rest, runId));
    return {};
}

Result<> ChangeFollower::perform(const PendingFetch &fetch)
{
    using enum AttemptReader::Part;
    AttemptReader &attempt = m_tree.attempt(fetch.runId);
    // The detail, which is fetched first, may have shown that the attempt is a reused one.
    if (!attempt.wanted().contains(*fetch.part))
        return {};
    const Result<bool> fetched = attempt.fetch(m_rest, *fetch.part, true);
    QStringList warnings = attempt.takeWarnings();
    if (!fetched) {
        const Error &cause = fetched.error();
        // A run is still judged without a pipeline's events or dbt's archive.
        const bool isDispensable =
            fetch.part == Update || (fetch.part == Output && attempt.task().kind == TaskKind::Dbt);
        if (!isDispensable || cause.kind == Error::Kind::Network)
            return fail(cause);
        if (hasEnded(fetch.state))
            std::ignore = attempt.giveUp(*fetch.part, cause);
        if (fetch.state == State::Success)
            warnings.append(failureOf(fetch) + u' ' + cause.message);
    }
    for (const QString &warning : std::as_const(warnings))
        m_notices.append(
            {u"output"_s, fetch.taskKeys.last(), Tr::tr("Task '%1': %2").arg(fetch.taskKeys.last(), warning)});
    if (fetch.part == LocalDetail) {
        m_notices += attempt.localDetail()->notices;
        if (m_machineFault.isEmpty())
            m_machineFault = attempt.localDetail()->machineFault;
    }
    return {};
}

} // namespace flowbench
