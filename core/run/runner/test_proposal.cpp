#include "core/run/runner/test_proposal.h"

#include "core/results/record/data_users.h"
#include "core/run/runner/kept_tables.h"

namespace flowbench {
namespace {

/// Returns a query for one row of checksums: one per column and one over whole rows. Row order does not affect them.
QString checksumQuery(const QString &name, const TableSummary &table)
{
    QStringList sums;
    QStringList steady;
    for (const auto &[column, type] : table.columns) {
        const QString quoted = quotedSqlName(column);
        sums.append(u"sum(crc32(string(%1))) AS %1"_s.arg(quoted));
        // Timestamps are left out, since a load time would change the whole-row checksum in every run.
        if (!type.startsWith(u"timestamp"))
            steady.append(quoted);
    }
    if (steady.size() > 1)
        sums.append(u"sum(crc32(to_json(struct(%1)))) AS whole_rows"_s.arg(steady.join(u", ")));
    return queryForAllOf(name).replace(0, u"SELECT *"_s.size(), u"SELECT "_s + sums.join(u", "));
}

/// Adds a query to the scenario for each table that the run wrote, and its rows to the record, from the kept data.
Result<> queryWrittenTables(Scenario &scenario, RunRecord &record, const std::stop_token &stop)
{
    constexpr int mostListedTables = 20;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        RunRecord &run = step == 0 ? record : record.then[step - 1];
        const QMap<QString, DataUsers> uses = usesOf(run);
        KeptTables kept(record.id, step, {});
        for (int listed = 0; const auto &[table, summary] : std::as_const(run.tables).asKeyValueRange()) {
            if (uses[table].writers.isEmpty() || summary.count == 0)
                continue;
            const bool isListed = summary.count <= mostExpectedRows && ++listed <= mostListedTables;
            QString query = isListed ? queryForAllOf(table) : checksumQuery(table, summary);
            Result<RowSet> rows = kept.query(query, stop);
            if (rows && rows->truncated)
                rows = kept.query(query = checksumQuery(table, summary), stop);
            // A table that held a secret was not kept, and is only counted.
            if (!rows && rows.error().kind != Error::Kind::BadInput)
                return fail(rows.error());
            if (rows) {
                const QString name = queryNameFor(scenario, step, table, query);
                if (const JsonPath field = stepField(step) + JsonPath{u"queries"_s, name};
                    scenario.at(field).isMissing())
                    scenario.set(field, yaml::Node::scalar(query));
                run.queries.insert(name, *rows);
            }
        }
    }
    return {};
}

Result<> requireWholeRun(const RunRecord &run)
{
    if (!run.machineFault.isEmpty() || run.isInterrupted)
        return fail(Error::Kind::Unavailable,
                    Tr::tr("No test can be made of a run that did not get to its end. %1").arg(run.machineFault));
    if (run.result == State::Skipped)
        return badInput(Tr::tr("No test can be made of a run in which nothing ran."));
    return {};
}

} // namespace

Result<QList<Proposal>> proposeTest(const Runnable &subject, const RunRecord &first, const RunListener &listener,
                                    const std::stop_token &stop)
{
    Scenario asking = subject.scenario;
    RunRecord answered = first;
    const auto addQueries = [&] { return first.isRemote() ? Result<>() : queryWrittenTables(asking, answered, stop); };
    TRY(requireWholeRun(first).and_then(addQueries));
    // These settings, `now` and `strict`, would keep the test from running on Databricks.
    const QList<Expectation> settings =
        first.isRemote() ? QList<Expectation>() : settingsForTest(subject.scenario, first);
    addExpectations(asking, settings, first);
    Scenario later = asking;
    later.set({u"now"_s}, yaml::Node::scalar(otherTimeInHour(subject.scenario, first)));
    const Result<RunRecord> second = runScenario(subject.bundle, later, listener, stop);
    if (stop.stop_requested())
        return cancelled();
    return second.and_then(requireWholeRun).map([&] {
        QList<Proposal> proposals;
        for (const Expectation &setting : settings)
            proposals.append({setting});
        for (Proposal proposal : proposalsFor(asking, answered, *second)) {
            const JsonPath field = stepField(proposal.expectation.step) + proposal.expectation.path;
            if (proposal.expectation.path.first() == u"queries" && subject.scenario.at(field).isMissing())
                proposal.expectation.query = asking.at(field).text();
            proposals.append(proposal);
        }
        return proposals;
    });
}

} // namespace flowbench
