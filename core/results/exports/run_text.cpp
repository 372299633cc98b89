#include "core/results/exports/run_text.h"

#include "core/model/scenario/expectations.h"
#include "core/results/record/findings.h"
#include "core/results/record/record_json.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

bool isCaveat(const Notice &notice)
{
    return notice.code == codes::missingTable || notice.code == codes::standIn;
}

constexpr qsizetype maxShownCharacters = 2000;
constexpr qsizetype maxShownErrors = 20;

QString shortened(const QString &text)
{
    return text.size() > maxShownCharacters ? text.first(maxShownCharacters) + u"..."_s : text;
}

void visitTask(const QString &name, const TaskRecord &task, const TaskVisitor &visit)
{
    for (qsizetype index = 0; index < task.iterations.size(); ++index)
        visitTask(name + u'[' + QString::number(index) + u']', task.iterations[index], visit);
    if (task.child) {
        for (const auto &[key, inner] : task.child->tasks.asKeyValueRange())
            visitTask(name + u'/' + key, inner, visit);
    }
    visit(name, task);
}

QString pullAdvice(QString table)
{
    static const QRegularExpression plain(uR"(\A\w[\w.-]*\z)"_s);
    if (!table.contains(plain)) // Quote the name for a shell.
        table = u'\'' + table.replace(u"'"_s, uR"('\'')"_s) + u'\'';
    return Tr::tr("`flowbench pull %1 --profile NAME` saves some of its real rows for that.").arg(table);
}

} // namespace

QString errorLine(const QString &name, const TaskError &error)
{
    QStringList parts{name, SourceLocation{error.file, error.line}.text(), error.type, shortened(error.message)};
    parts.removeAll(QString());
    if (error.missing.kind == u"table" || error.missing.kind == u"file") // The errors of stand-ins say it themselves.
        parts.last() +=
            u'\n' + Tr::tr("A scenario can supply %1 under given.%2s.").arg(error.missing.name, error.missing.kind);
    if (error.missing.kind == u"table")
        parts.last() += u'\n' + pullAdvice(error.missing.name);
    return u"  "_s + parts.join(u": ").replace(u'\n', u"\n    "_s);
}

QString failureText(const Mismatch &failure)
{
    if (failure.path == doubtsPath && failure.expected.isString()) {
        return Tr::tr(
                   "%1 The run may have gone otherwise on Databricks. If it does not matter, add to the scenario: %2")
            .arg(plainText(failure.actual), plainText(failure.expected));
    }
    if (differingRows(failure))
        return Tr::tr("%1: expected other rows").arg(failure.path);
    const auto [expected, actual] = sidesOf(failure);
    return Tr::tr("%1: expected %2, got %3").arg(failure.path, shortened(expected), shortened(actual));
}

QStringList caveatsOf(const RunRecord &record)
{
    QStringList caveats;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        visitTasks(record.step(step), [&](const QString &name, const TaskRecord &task) {
            static const QRegularExpression iteration(uR"(\[\d+\])"_s);
            if (!task.standIn.isEmpty())
                caveats.append(u"%1: %2"_s.arg(QString(name).remove(iteration), task.standIn));
        });
    }
    if (!record.latest().assumed.isEmpty())
        caveats.append(Tr::tr("assumed to exist: %1").arg(record.latest().assumed.join(u", ")));
    for (const Notice &notice : record.notices) {
        if (isCaveat(notice))
            caveats.append(notice.text());
    }
    caveats.removeDuplicates();
    return caveats;
}

QStringList warningsOf(const RunRecord &record)
{
    QStringList warnings;
    for (const Notice &notice : record.notices) {
        const auto isIt = [&](const Mismatch &failure) { return failure.actual == notice.text(); };
        if (!isCaveat(notice) && std::ranges::none_of(record.failures, isIt))
            warnings.append(notice.text());
    }
    warnings.removeDuplicates();
    return warnings;
}

void visitTasks(const RunRecord &record, const TaskVisitor &visit)
{
    QStringList keys = record.tasks.keys();
    const auto startOf = [&](const QString &key) {
        const qint64 started = record.tasks.constFind(key)->startedMs;
        return started > 0 ? started : std::numeric_limits<qint64>::max();
    };
    std::stable_sort(keys.begin(), keys.end(),
                     [&](const QString &a, const QString &b) { return startOf(a) < startOf(b); });
    for (const QString &key : keys)
        visitTask(key, *record.tasks.constFind(key), visit);
}

QString seconds(qint64 milliseconds)
{
    return Tr::tr("%1 s").arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
}

QStringList tableLines(const RowSet &table, qsizetype mostRows)
{
    QList<QStringList> rows{table.columns};
    for (const RowSet::Row &row : table.rows.mid(0, mostRows)) {
        rows.emplaceBack();
        for (const std::optional<QString> &cell : row)
            rows.last().append(shortened(cell.value_or(u"NULL"_s)).replace(u'\n', u' '));
    }
    QStringList lines(rows.size(), u"  "_s);
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        qsizetype width = 0;
        for (const QStringList &row : std::as_const(rows))
            width = std::max(width, row[column].size());
        for (qsizetype index = 0; index < rows.size(); ++index)
            lines[index] += u"  "_s + rows[index][column].leftJustified(column + 1 < table.columns.size() ? width : 0);
    }
    if (table.rows.size() > mostRows)
        lines.append(u"    "_s + Tr::tr("Further rows: %1.").arg(table.rows.size() - mostRows));
    return lines;
}

QString progressOf(const TaskRecord &task)
{
    if (task.state == State::Pending || task.state == State::Waiting)
        return task.message;
    QStringList parts{stateName(task.state)};
    if (!task.reusedFrom.isEmpty())
        parts.append(Tr::tr("reused"));
    if (!task.standIn.isEmpty())
        parts.append(Tr::tr("its code did not run"));
    if (task.outcome)
        parts.append(plainText(*task.outcome));
    if (task.alertState)
        parts.append(*task.alertState);
    if (task.attempts.size() > 1)
        parts.append(Tr::tr("attempt %1").arg(task.attempts.size()));
    if (hasEnded(task.state) && !task.attempts.isEmpty())
        parts.append(seconds(task.durationMs));
    return parts.join(u", ");
}

QString verdictLine(const RunRecord &record)
{
    QString verdict = record.passed ? Tr::tr("PASSED") : Tr::tr("NOT PASSED");
    if (record.isAttached)
        verdict = Tr::tr("ATTACHED");
    if (!record.machineFault.isEmpty())
        verdict = Tr::tr("COULD NOT RUN");
    if (record.isInterrupted)
        verdict = Tr::tr("INTERRUPTED");
    QStringList facts{stateName(record.result), seconds(record.durationMs)};
    if (const qsizetype reused = reusedTasks(record).size(); reused > 0)
        facts.append(Tr::tr("tasks reused: %1").arg(reused));
    return u"%1  %2  (%3)"_s.arg(verdict, record.name, facts.join(u", "));
}

QStringList failureLines(const RunRecord &record)
{
    if (!record.machineFault.isEmpty())
        return {u"  "_s + record.machineFault};
    QStringList lines;
    visitTasks(record, [&](const QString &name, const TaskRecord &task) {
        if (task.error)
            lines.append(errorLine(name, *task.error));
    });
    if (const qsizetype hidden = lines.size() - maxShownErrors; hidden > 0)
        lines = lines.first(maxShownErrors) << u"  "_s + Tr::tr("Further errors: %1.").arg(hidden);
    if (lines.isEmpty() && !record.message.isEmpty())
        lines.append(u"  "_s + record.message);
    for (const Mismatch &failure : record.failures) {
        lines.append(u"  "_s + failureText(failure));
        if (const std::optional<RowSet> rows = differingRows(failure))
            lines += tableLines(*rows);
    }
    for (const RunRecord &further : record.then) {
        if (further.passed)
            continue;
        for (const QString &line : QStringList{verdictLine(further)} + failureLines(further))
            lines.append(u"  "_s + line);
    }
    return lines;
}

QStringList noteLines(const RunRecord &record)
{
    QStringList lines;
    for (const RunRecord &further : record.then) {
        if (further.passed)
            lines.append(verdictLine(further));
    }
    const RunRecord &last = record.latest();
    for (const auto &[name, table] : last.tables.asKeyValueRange())
        lines.append(Tr::tr("table %1, rows: %2").arg(name, QString::number(table.count)));
    for (const auto &[name, rows] : last.queries.asKeyValueRange())
        lines += QStringList{Tr::tr("query %1:").arg(name)} + tableLines(rows);
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        for (const QJsonValue finding : record.step(step).findings) {
            lines.append(Tr::tr("finding: %1").arg(findingText(finding)));
            lines += finding[u"rows"].toArray().isEmpty() ? QStringList() : tableLines(sampleRowsOf(finding));
        }
    }
    for (const Notification &reported : record.notifications)
        lines.append(Tr::tr("would have told %1 (%2)").arg(reported.recipient, reported.event));
    lines += caveatsOf(record);
    for (const QString &warning : warningsOf(record))
        lines.append(Tr::tr("warning: %1").arg(warning));
    for (QString &line : lines)
        line.prepend(u"  ");
    return lines;
}

QStringList reportLines(const RunRecord &record)
{
    QStringList lines =
        QStringList{verdictLine(record)} + (record.passed ? QStringList() : failureLines(record)) + noteLines(record);
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        for (const RepairRound &round : record.step(step).repairs)
            lines.append(u"  "_s
                         + Tr::tr("repair history: %1 ran %2 and ended %3")
                               .arg(round.keptRun, round.tasks.join(u", "), stateName(round.result)));
    }
    if (!record.pageUrl.isEmpty())
        lines.append(u"  "_s + record.pageUrl);
    return lines << u"  "_s + Tr::tr("run %1").arg(record.id);
}

QList<std::pair<QString, QString>> failedLogs(const RunRecord &record)
{
    constexpr qsizetype mostCharacters = 20'000;
    QList<std::pair<QString, QString>> logs;
    for (qsizetype step = 0; step < record.stepCount(); ++step) {
        visitTasks(record.step(step), [&](const QString &name, const TaskRecord &task) {
            for (qsizetype number = 1; const Attempt &attempt : task.attempts) {
                const QString title =
                    Tr::tr("%1, attempt %2: %3").arg(name, QString::number(number++), stateName(attempt.state));
                const QString trace = attempt.error && !attempt.logs.contains(attempt.error->trace.trimmed())
                                          ? attempt.error->trace
                                          : QString();
                if (countsAsFailure(attempt.state) && !(attempt.logs + trace).isEmpty() && logs.size() < maxShownErrors)
                    logs.append({step == 0 ? title : record.step(step).name + u": "_s + title,
                                 (attempt.logs + trace).right(mostCharacters)});
            }
        });
    }
    return logs;
}

} // namespace flowbench
