#include "core/run/runner/test_proposal.h"

#include "core/results/record/data_users.h"
#include "core/results/record/findings.h"
#include "core/run/runner/expected_rows.h"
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

/// The table whose checksums a query has, by the step and the query's name.
using SummedTables = QMap<std::pair<qsizetype, QString>, QString>;

/// Adds a query of checksums to the scenario for each table that the run wrote, and its answer to the record.
Result<SummedTables> sumWrittenTables(Scenario &scenario, RunRecord &record, const std::stop_token &stop)
{
    SummedTables summed;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        RunRecord &run = step == 0 ? record : record.then[step - 1];
        const QMap<QString, DataUsers> uses = usesOf(run);
        TextMap queries;
        for (const auto &[table, summary] : std::as_const(run.tables).asKeyValueRange()) {
            if (!uses[table].writers.isEmpty() && summary.count > 0)
                queries.insert(table, checksumQuery(table, summary));
        }
        if (queries.isEmpty())
            continue;
        // A table that held a secret was not kept. It gets no answer, and is only counted.
        const Result<RunRecord> answers = KeptTables(record.id, step, {}).answer(queries, stop);
        if (!answers && answers.error().kind != Error::Kind::BadInput)
            return fail(answers.error());
        for (const auto sums = answers.value_or(RunRecord()).queries;
             const auto &[table, rows] : sums.asKeyValueRange()) {
            const QString name = queryNameFor(scenario, step, table, queries[table]);
            if (const JsonPath field = stepField(step) + JsonPath{u"queries"_s, name}; scenario.at(field).isMissing()) {
                scenario.set(field, yaml::Node::scalar(queries[table]));
                summed.insert({step, name}, table);
            }
            run.queries.insert(name, rows);
        }
    }
    return summed;
}

/// Replaces the checksums of each small table by a file of the columns whose checksums are the same in both runs.
Result<> putRowsInFiles(QList<Proposal> &proposals, const SummedTables &summed, const RunRecord &first,
                        const RunRecord &second, const std::stop_token &stop)
{
    for (qsizetype step = 0; step < std::min(first.stepCount(), second.stepCount()); ++step) {
        QMap<QString, QStringList> columns;
        QMap<QString, Proposal *> ofTable;
        for (Proposal &proposal : proposals) {
            const Expectation &sums = proposal.expectation;
            const QString table = summed.value({step, sums.path.last()});
            const TableSummary summary = first.step(step).tables[table];
            if (sums.step != step || sums.query.isEmpty() || !proposal.isAdvised() || summary.count > mostRowsInFile)
                continue;
            const QJsonValue steady = sums.value.isArray() ? sums.value[0] : sums.value[u"$unordered"][0];
            for (const auto &[column, type] : summary.columns) {
                if (!steady[column].isUndefined())
                    columns[table].append(column);
            }
            ofTable.insert(table, &proposal);
        }
        // Rows that cannot go into files keep their checksums.
        const auto files = expectedRowsOf(first.id, step, columns, stop).value_or(QMap<QString, RowsFile>());
        const auto again = expectedRowsOf(second.id, step, columns, stop).value_or(QMap<QString, RowsFile>());
        for (const auto &[table, file] : files.asKeyValueRange()) {
            if (again[table] != file)
                continue;
            const bool isWhole = columns[table].size() == first.step(step).tables[table].columns.size();
            ofTable[table]->doubt = isWhole ? Proposal::Doubt::None : Proposal::Doubt::PartVaries;
            ofTable[table]->expectation = {.step = step,
                                           .path = {u"tables"_s, table, u"rows"_s},
                                           .value = first.step(step).tables[table].count,
                                           .rowsFile = file};
        }
    }
    return stop.stop_requested() ? cancelled() : Result<>();
}

/// Leaves out the tables that the job did not write, which the scenario gives, and marks those with findings.
void weighTables(QList<Proposal> &proposals, const SummedTables &summed, const RunRecord &run)
{
    for (qsizetype step = 0; step < run.stepCount(); ++step) {
        const QMap<QString, DataUsers> uses = usesOf(run.step(step));
        const QStringList doubted =
            readList(run.step(step).findings, [](const QJsonValue &one) { return one[u"table"].toString(); });
        const auto tableOf = [&](const Expectation &one) {
            return one.step != step                ? QString()
                   : one.path.first() == u"tables" ? one.path.value(1)
                   : one.query.isEmpty()           ? QString()
                                                   : summed.value({step, one.path.last()});
        };
        proposals.removeIf([&](const Proposal &one) {
            const DataUsers users = uses[tableOf(one.expectation)];
            return users.writers.isEmpty() && !users.readers.isEmpty();
        });
        for (Proposal &proposal : proposals)
            proposal.hasFinding |= doubted.contains(tableOf(proposal.expectation));
    }
}

Result<> requireWholeRun(const RunRecord &run)
{
    if (!run.machineFault.isEmpty() || run.isInterrupted)
        return fail(Error::Kind::Unavailable,
                    Tr::tr("This run cannot be saved as a test, since it did not finish. %1").arg(run.machineFault));
    if (run.result == State::Skipped)
        return badInput(Tr::tr("This run cannot be saved as a test, since no task ran."));
    return {};
}

} // namespace

Result<QList<Proposal>> proposeTest(const Runnable &subject, const RunRecord &first, const RunListener &listener,
                                    const std::stop_token &stop)
{
    Scenario asking = subject.scenario;
    RunRecord answered = first;
    const ProgressSink progress = listener.onActivity ? listener.onActivity : [](const QString &) {};
    TRY(requireWholeRun(first));
    progress(Tr::tr("Reading the tables that the run wrote"));
    const SummedTables summed =
        TRY(first.isRemote() ? Result<SummedTables>() : sumWrittenTables(asking, answered, stop));
    // These settings, `now` and `strict`, would keep the test from running on Databricks.
    const QList<Expectation> settings =
        first.isRemote() ? QList<Expectation>() : settingsForTest(subject.scenario, first);
    addExpectations(asking, settings, first);
    Scenario later = asking;
    later.set({u"now"_s}, yaml::Node::scalar(otherTimeInHour(subject.scenario, first)));
    const Result<RunRecord> second = runScenario(subject.bundle, later, listener, stop);
    if (stop.stop_requested())
        return cancelled();
    TRY(second.and_then(requireWholeRun));
    QList<Proposal> proposals;
    for (const Expectation &setting : settings)
        proposals.append({setting});
    for (Proposal proposal : proposalsFor(asking, answered, *second)) {
        const JsonPath field = stepField(proposal.expectation.step) + proposal.expectation.path;
        if (proposal.expectation.path.first() == u"queries" && subject.scenario.at(field).isMissing())
            proposal.expectation.query = asking.at(field).text();
        proposals.append(proposal);
    }
    progress(Tr::tr("Comparing the rows of both runs"));
    TRY(putRowsInFiles(proposals, summed, first, *second, stop));
    weighTables(proposals, summed, first);
    if (!summed.isEmpty() && first.findings.isEmpty() && second->findings.isEmpty())
        proposals.append(Proposal{{0, {u"findings"_s}, QJsonArray()}});
    return proposals;
}

} // namespace flowbench
