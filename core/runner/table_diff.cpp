#include "core/runner/table_diff.h"

#include "core/runner/snapshot_sandbox.h"

namespace flowbench {

namespace {

struct Side {
    QString run;
    qsizetype step = 0;
};

Difference countsOf(const TablePair &table)
{
    return {u"table"_s, table.path, rowCountText(table.countBefore), rowCountText(table.countAfter)};
}

QString notCompared(const TablePair &table, const QString &reason)
{
    return Tr::tr("The rows of %1 could not be compared. %2").arg(table.name, reason);
}

/// The notebook displays some rows of each table that differs, and its output says which are whose.
Result<> readAnswer(const TaskRecord &task, const QList<TablePair> &tables, RunDiff &diff)
{
    const QJsonValue answers = parseJson(task.output.value_or(QString()).toUtf8()).value_or(QJsonValue());
    if (task.state != State::Success)
        return fail(Error::Kind::Io, task.error.value_or(TaskError()).message);
    QList<RowSet> shown;
    for (const Cell &cell : task.cells)
        shown += cell.tables;
    for (const TablePair &table : tables) {
        const QJsonValue answer = answers[table.name];
        if (!answer.isObject() || answer[u"error"].isString()) {
            diff.unknown.append(notCompared(table, answer[u"error"].toString()));
        } else if (answer[u"shown"].isDouble()) {
            const auto changed = table.key.isEmpty() ? std::nullopt : std::optional(answer[u"changed"].toInteger());
            Difference &difference = diff.differences.emplaceBack(countsOf(table));
            difference.detail = changedRowsText(answer[u"added"].toInteger(), answer[u"removed"].toInteger(), changed);
            difference.rows = shown.value(answer[u"shown"].toInt());
        }
    }
    return {};
}

Result<> compareRows(const Side &before, const Side &after, const QList<TablePair> &tables, RunDiff &diff,
                     const ProgressSink &progress, const std::stop_token &stop)
{
    QMap<QString, SnapshotPlace> data;
    for (const Side *side : {&before, &after}) {
        const Result<SnapshotPlace> place = snapshotOf(side->run, side->step);
        if (!place)
            return fail(place.error());
        data.insert(u"dbfs/compared/%1"_s.arg(data.size()), *place);
    }
    QJsonObject input;
    for (const TablePair &table : tables)
        input.insert(table.name, QJsonObject{{u"columns"_s, QJsonArray::fromStringList(table.columns)},
                                             {u"key"_s, QJsonArray::fromStringList(table.key)},
                                             {u"counts"_s, QJsonArray{table.countBefore, table.countAfter}}});
    const auto compare = [&](HelperRuns &helpers) {
        return helpers.runNotebook(u"compare"_s, input).and_then([&](const TaskRecord &task) {
            return readAnswer(task, tables, diff);
        });
    };
    return SnapshotSandbox::create(data, stop).and_then([&](const std::unique_ptr<SnapshotSandbox> &sandbox) {
        return sandbox->use(compare, progress, stop);
    });
}

} // namespace

Result<RunDiff> compareRuns(const QString &before, const QString &after, const DiffOptions &options,
                            const ProgressSink &progress, const std::stop_token &stop)
{
    Result<History> history = History::open();
    const Result<KeptRun> one = history.and_then([&](History &kept) { return kept.load(before); });
    const Result<KeptRun> other = one && !after.isEmpty() ? history->load(after) : one;
    Result<RunDiff> diff = other.and_then([&](const KeptRun &) {
        return after.isEmpty() ? diffSteps(one->record, options) : diffKeptRuns(*history, *one, *other, options);
    });
    if (!diff)
        return diff;

    QMap<qsizetype, QList<TablePair>> byStep;
    for (const TablePair &table : std::exchange(diff->pendingTables, {}))
        byStep[table.step].append(table);
    for (const auto &[step, tables] : byStep.asKeyValueRange()) {
        const Result<> compared = compareRows({one->record.id, step}, {other->record.id, after.isEmpty() ? 1 : step},
                                              tables, *diff, progress, stop);
        if (!compared && compared.error().kind == Error::Kind::Cancelled)
            return cancelled();
        for (const TablePair &table : compared ? QList<TablePair>() : tables) {
            if (table.countBefore != table.countAfter)
                diff->differences.append(countsOf(table));
            diff->unknown.append(notCompared(table, compared.error().message));
        }
    }
    return diff;
}

} // namespace flowbench
