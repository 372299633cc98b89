#include "core/run/exploring/branch_comparison.h"
#include "core/results/exports/markdown.h"

#include "core/model/bundle/synced_files.h"
#include "core/results/history/bundle_code.h"
#include "core/results/record/changed_rows.h"
#include "core/run/runner/kept_tables.h"
#include "core/run/runner/table_diff.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace flowbench {
namespace {

Result<Bundle> bundleAt(const Bundle &bundle, const QString &ref, const QString &folder, const std::stop_token &stop)
{
    const QString repository = repositoryRoot(bundle.root);
    if (repository.isEmpty())
        return badInput(Tr::tr("The bundle is in no Git repository."));
    const auto git = [&](const QString &place, const QStringList &arguments) {
        return runChecked({u"git"_s, arguments, place}, Tr::tr("Git cannot give the code of '%1'.").arg(ref), stop)
            .map_error([](Error error) {
                error.kind = error.kind == Error::Kind::Cancelled ? error.kind : Error::Kind::BadInput;
                return error;
            });
    };
    const QString commit =
        TRY(git(repository, {u"rev-parse"_s, u"--verify"_s, u"--end-of-options"_s, ref + u"^{commit}"_s}))
            .trimmed()
            .section(u'\n', -1);
    TRY(git(repository, {u"clone"_s, u"--quiet"_s, u"--shared"_s, u"--no-checkout"_s, u"."_s, folder}));
    TRY(git(folder, {u"checkout"_s, u"--quiet"_s, u"--detach"_s, commit}));
    LoadOptions options = bundle.loadedWith;
    options.start = QDir::cleanPath(folder + u'/' + QDir(repository).relativeFilePath(bundle.root));
    options.isTrusted = bundle.trust == Bundle::Trust::Given;
    options.environment.remove(u"DATABRICKS_BUNDLE_ROOT"_s);
    return loadBundle(options);
}

/// Whether the two checkouts differ in code alone. Which tasks use any other file cannot be told for sure.
bool differInCodeAlone(const Bundle &earlier, const Runnable &subject, const std::stop_token &stop)
{
    static const QRegularExpression code(uR"(\.(py|sql|ipynb|md)\z)"_s);
    const auto others = [&](const Bundle &bundle) {
        const QString tests = QDir(subject.bundle.syncRoot).relativeFilePath(subject.scenario.folder) + u'/';
        QMap<QString, QByteArray> files;
        for (const QString &file : unignoredFiles(bundle.syncRoot, stop)) {
            if (const QString name = QDir(bundle.syncRoot).relativeFilePath(file);
                !name.contains(code) && !name.startsWith(tests))
                files.insert(name, digestOfFile(file).toUtf8());
        }
        return files;
    };
    return others(earlier) == others(subject.bundle);
}

/// Returns the columns of the tables in which two runs differ, though their rows are as many.
Result<QStringList> differingColumns(const RunRecord &one, const RunRecord &other, const QStringList &tables,
                                     const std::stop_token &stop)
{
    TextMap queries;
    for (const QString &name : tables) {
        const TableSummary table = one.tables[name];
        QStringList sums;
        for (const auto &[column, type] : table.columns)
            sums.append(u"sum(hash(string(%1)))"_s.arg(quotedSqlName(column)));
        if (!sums.isEmpty() && table.count == other.tables[name].count)
            queries.insert(name, u"SELECT %1 FROM (%2)"_s.arg(sums.join(u", "), queryForAllOf(name)));
    }
    const RunRecord first = TRY(KeptTables(one.id, 0, {}).answer(queries, stop));
    const RunRecord second = TRY(KeptTables(other.id, 0, {}).answer(queries, stop));
    if (const QList<Mismatch> failures = first.failures + second.failures; !failures.isEmpty())
        return badInput(failures.first().actual.toString());
    QStringList found;
    for (const QString &name : queries.keys()) {
        const RowSet::Row left = first.queries[name].rows.value(0);
        const RowSet::Row right = second.queries[name].rows.value(0);
        const TableSummary table = one.tables[name];
        for (qsizetype index = 0; index < table.columns.size(); ++index) {
            if (left.value(index) != right.value(index))
                found.append(name + u'.' + table.columns[index].first);
        }
    }
    return found;
}

/// The cells that `changes` marks are bold.
QString markdownRow(QStringList cells, const QList<CellChange> &changes = {})
{
    for (qsizetype index = 0; QString &cell : cells) {
        cell = inMarkdown(cell.left(200));
        if (changes.value(index++) != CellChange::None && changes.contains(CellChange::None) && !cell.isEmpty())
            cell = u"**"_s + cell + u"**"_s;
    }
    return u"| "_s + cells.join(u" | ") + u" |"_s;
}

QStringList markdownHead(const QStringList &columns)
{
    return {QString(), markdownRow(columns), u"|---"_s.repeated(columns.size()) + u'|'};
}

} // namespace

Result<BranchComparison> compareWithRef(const Runnable &subject, const QString &ref, DiffOptions options,
                                        const ProgressSink &progress, const std::stop_token &stop)
{
    const QTemporaryDir checkout;
    const Bundle earlier = TRY(bundleAt(subject.bundle, ref, checkout.filePath(u"code"_s), stop));
    // The expectations may name what only one side has.
    Scenario scenario = subject.scenario;
    for (const QString &key : {u"expect"_s, u"lineage"_s, u"idempotent"_s}) {
        scenario.own.remove(key);
        scenario.defaults.remove(key);
    }
    RunOptions reuse;
    const auto run = [&](const Bundle &bundle, const QString &what) -> Result<RunRecord> {
        progress(what);
        const RunRecord record = TRY(runScenario(bundle, scenario, {}, stop, reuse));
        if (stop.stop_requested())
            return cancelled();
        return record.machineFault.isEmpty() ? Result<RunRecord>(record)
                                             : fail(Error::Kind::Unavailable, record.machineFault);
    };
    BranchComparison found{ref};
    found.before = TRY(run(earlier, Tr::tr("Running the code of %1").arg(ref)));
    if (scenario.stepCount() == 1 && found.before.result == State::Success && differInCodeAlone(earlier, subject, stop))
        reuse.continuation = Continuation{Continuation::Kind::Changed, found.before.id};
    options.guessesKeys = true;
    found.after = TRY(run(subject.bundle, Tr::tr("Running the code of the working tree")));
    found.diff = TRY(compareRuns(found.before.id, found.after.id, options, progress, stop));
    QStringList tables;
    for (const Difference &difference : std::as_const(found.diff.differences)) {
        if (difference.rows && difference.path.startsWith(u"tables."))
            tables.append(difference.path.section(u'.', 1));
    }
    if (tables.isEmpty())
        return found;
    const RunRecord again =
        TRY(run(subject.bundle, Tr::tr("Running it again, to see what differs between any two runs")));
    found.unstable = TRY(differingColumns(found.after, again, tables, stop));
    if (Result<History> history = History::open())
        std::ignore = history->remove({again.id});
    options.ignored += found.unstable;
    if (!found.unstable.isEmpty())
        found.diff = TRY(compareRuns(found.before.id, found.after.id, options, progress, stop));
    return found;
}

QStringList branchesOf(const Bundle &bundle)
{
    const Command list{
        u"git"_s, {u"for-each-ref"_s, u"--format=%(refname:short)"_s, u"refs/heads"_s, u"refs/remotes"_s}, bundle.root};
    QStringList branches = runChecked(list, {}).value_or(QString()).split(u'\n', Qt::SkipEmptyParts);
    std::ranges::stable_partition(branches, [](const QString &name) { return name == u"main" || name == u"master"; });
    return branches;
}

QString unstableText(const BranchComparison &comparison)
{
    return comparison.unstable.isEmpty() ? QString()
                                         : Tr::tr("These were not compared, since they change in every run: %1")
                                               .arg(comparison.unstable.join(u", "));
}

QString markdownOf(const BranchComparison &comparison)
{
    constexpr qsizetype mostRows = 20;
    const RunDiff &diff = comparison.diff;
    const QString verdict = diff.resultsDiffer() ? Tr::tr("The results of %1 differ from those on %2")
                            : diff.isEqual()     ? Tr::tr("The results of %1 are the same as on %2")
                                                 : Tr::tr("Not all results of %1 could be compared with those on %2");
    QStringList summary = markdownHead({Tr::tr("What"), comparison.ref, Tr::tr("This change")});
    QStringList details;
    for (const Difference &difference : diff.differences) {
        if (!difference.counts())
            continue;
        summary.append(markdownRow({difference.path, difference.before.value_or(Tr::tr("(absent)")),
                                    difference.after.value_or(Tr::tr("(absent)"))}));
        if (!difference.rows)
            continue;
        details << QString() << u"#### "_s + inMarkdown(difference.path) << QString() << inMarkdown(difference.detail)
                << markdownHead(difference.rows->columns);
        const QList<QList<CellChange>> changes = cellChangesOf(*difference.rows);
        for (qsizetype index = 0; const RowSet::Row &row : difference.rows->rows.mid(0, mostRows)) {
            QStringList cells;
            for (const std::optional<QString> &cell : row)
                cells.append(cell.value_or(u"NULL"_s));
            details.append(markdownRow(cells, changes[index++]));
        }
    }
    QStringList lines{u"### "_s + inMarkdown(verdict.arg(comparison.after.name, comparison.ref))};
    lines += diff.resultsDiffer() ? summary + details : QStringList();
    QStringList remarks = diff.unknown;
    if (!comparison.unstable.isEmpty())
        remarks.append(unstableText(comparison));
    for (const QString &remark : std::as_const(remarks))
        lines << QString() << inMarkdown(remark);
    return lines.join(u'\n') + u'\n';
}

} // namespace flowbench
