#include "core/run/drafting/draft_remarks.h"

#include "core/model/bundle/synced_files.h"
#include "core/results/exports/run_text.h"
#include "core/run/drafting/learner.h"
#include "core/run/drafting/needs.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {
namespace {

/// Whether one letter more, less, changed or moved by a place turns one name into the other.
bool isSlip(const QString &one, const QString &other)
{
    constexpr qsizetype shortestName = 5;
    const auto [left, right] = std::ranges::mismatch(one, other);
    QString first = one.mid(left - one.begin());
    QString second = other.mid(right - other.begin());
    while (!first.isEmpty() && !second.isEmpty() && first.back() == second.back()) {
        first.chop(1);
        second.chop(1);
    }
    const bool isSwap = first.size() == 2 && second == QString(first[1]) + first[0];
    return one != other && one.size() >= shortestName
           && std::ranges::none_of(first + second, [](QChar letter) { return letter.isDigit(); })
           && (isSwap || std::max(first.size(), second.size()) == 1);
}

/// Returns the name in quotes, with the first line that has it and is no comment. A magic cell's lines are code.
QString withPlace(const QString &name, const QStringList &files, const Bundle &bundle)
{
    const QRegularExpression word(uR"((?im)^(?!\h*(?:#|--)(?! MAGIC))(?!(?:#|--) MAGIC\h+(?:#|--)).*?\b%1\b)"_s.arg(
        QRegularExpression::escape(name)));
    for (const QString &file : files) {
        const QString code = codeIn(file);
        if (const qsizetype at = code.indexOf(word); at >= 0)
            return u"'%1' (%2:%3)"_s.arg(name, QDir(bundle.root).relativeFilePath(file))
                .arg(code.left(at).count(u'\n') + 1);
    }
    return u"'%1'"_s.arg(name);
}

QString nextStep(const FailedTask &task, const BundleUses &uses)
{
    const QString missing = neededName(task.error.missing.name);
    const QStringList creators = missing.isEmpty() ? QStringList() : creatorsOf(missing, uses.own);
    if (!creators.isEmpty())
        return Tr::tr("The task '%1' should create %2, so the draft does not supply it. Check that the task creates "
                      "it, and that it runs first.")
            .arg(creators.first(), missing);
    if (!missing.isEmpty())
        return Tr::tr("The draft could not work out what %1 holds. Give it in the scenario, and draft again.")
            .arg(missing);
    if (task.error.message.contains(u"UNRESOLVED_COLUMN"))
        return Tr::tr("The missing column cannot come from a drafted input, since the code or a given table has "
                      "already fixed the columns. Check the column's name.");
    if (task.error.type == u"NotSupportedLocally" || task.error.message.contains(u"network: allow"))
        return Tr::tr("No drafted input can fix this error. Stub the task in the scenario, and draft again.");
    return Tr::tr(
        "If the code is wrong, fix it. If the drafted rows are wrong, edit their files and run the scenario.");
}

} // namespace

QStringList emptyTables(const RunRecord &record, const Supplies &supplies)
{
    QStringList names;
    for (const auto &[name, table] : record.tables.asKeyValueRange()) {
        if (table.count == 0 && !supplies.inputs.value({inputKinds::table, name}).isDrafted())
            names.append(name);
    }
    return names;
}

void addRemarks(DraftedScenario &draft, const Supplies &supplies, const TextMap &unmet, const BundleUses &uses,
                const Bundle &bundle)
{
    const auto placed = [&](const QString &name) { return withPlace(name, uses.files, bundle); };
    for (const Supply &input : supplies.inputs) {
        for (const QJsonValue guess : input.learned[u"guesses"].toArray())
            draft.guesses.append(
                {input.name, Tr::tr("The column %1 could also belong to %2.")
                                 .arg(placed(guess[u"column"].toString()), toTextList(guess[u"rivals"]).join(u", "))});
        if (input.learned[u"is_unknown"].toBool())
            draft.guesses.append({input.name, Tr::tr("Flowbench could not tell which fields the code reads from this "
                                                     "response. Put a response of the real service in its file.")});
        if (input.kind == inputKinds::parameter)
            draft.guesses.append(
                {input.name, Tr::tr("The value '%1' is a guess from the parameter's name.").arg(input.origin)});
        const QStringList columns =
            input.source == inputSources::uses ? toTextList(input.learned[u"columns"]) : QStringList();
        for (qsizetype index = 0; index < columns.size(); ++index) {
            for (const QString &other : columns.mid(index + 1)) {
                if (isSlip(columns[index], other))
                    draft.typos.append({input.name, Tr::tr("It got both %1 and %2. One of them may be misspelt.")
                                                        .arg(placed(columns[index]), placed(other))});
            }
        }
        for (const QString &table : input.isDrafted() ? draft.record.tables.keys() : QStringList()) {
            const bool isListedWithOther = supplies.inputs.value({input.kind, table}).isDrafted() && table < input.name;
            if (isSlip(input.name, table) && !isListedWithOther)
                draft.typos.append(
                    {input.name, Tr::tr("The job also uses %1. One of the two may be misspelt.").arg(table)});
        }
    }
    for (const QString &table : draft.record.passed ? emptyTables(draft.record, supplies) : QStringList()) {
        draft.emptyOutputs.append({table, unmet.contains(table)
                                              ? Tr::tr("No drafted row meets %1. Add one that does.").arg(unmet[table])
                                              : Tr::tr("This table is empty, since no drafted row reached it. If it "
                                                       "should have rows, add an input row that does.")});
    }
    for (const FailedTask &task : draft.record.passed ? QList<FailedTask>() : failedTasks(draft.record)) {
        TaskError error = task.error;
        error.missing = {};
        draft.remaining.append({task.key, errorLine({}, error).trimmed() + u'\n' + nextStep(task, uses)});
    }
    for (const Mismatch &failure : draft.record.failures) {
        if (failure.path != u"result" || draft.remaining.isEmpty())
            draft.remaining.append({{}, failureText(failure)});
    }
}

QStringList draftLines(const DraftedScenario &draft, const QString &bundleRoot)
{
    QStringList lines{Tr::tr("Wrote %1.").arg(QDir().relativeFilePath(draft.file))};
    const auto section = [&](const QString &title, const QList<DraftedScenario::Remark> &remarks) {
        if (!remarks.isEmpty())
            lines << QString() << title;
        for (const auto &[subject, message] : remarks)
            lines
                << u"  "_s
                       + QString(subject.isEmpty() ? message : subject + u": "_s + message).replace(u'\n', u"\n    "_s);
    };
    QList<DraftedScenario::Remark> inputs;
    for (const Supply &input : draft.inputs)
        inputs.append({input.kind + u' ' + shownInput(input.name), input.explanation(bundleRoot)});
    section(Tr::tr("Inputs:"), inputs);
    section(Tr::tr("Guesses:"), draft.guesses);
    section(Tr::tr("Names that look like typos:"), draft.typos);
    section(Tr::tr("Empty outputs:"), draft.emptyOutputs);
    section(Tr::tr("What remains:"), draft.remaining);
    lines << QString() << verdictLine(draft.record);
    if (draft.record.passed)
        lines << Tr::tr(
            "A draft shows that the job runs, not that it is right. Check its outputs before you save them as a test.");
    return lines;
}

} // namespace flowbench
