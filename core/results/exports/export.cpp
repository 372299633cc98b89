#include "core/results/exports/export.h"

#include "core/databricks/preflight/review.h"
#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/values.h"
#include "core/results/exports/export_draft.h"
#include "core/results/history/kept_run.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

/// Wraps text into `#` comments. It defuses line breaks, linter directives, and `${{`, which CI expands even there.
QStringList commentLines(const QString &lead, QString text)
{
    constexpr qsizetype width = 88;
    static const QRegularExpression breaks(uR"([\p{Cc}\p{Cf}\p{Z}\x{fffe}\x{ffff}]+)"_s);
    static const QRegularExpression directive(uR"((?i)(coding|noqa|ruff|flake8|fmt|isort|type)(?=[:=]))"_s);
    text.replace(breaks, u" "_s).replace(u"${{"_s, u"$ {{"_s).replace(directive, u"\\1 "_s);
    QStringList lines{lead};
    for (const QString &word : text.split(u' ', Qt::SkipEmptyParts)) {
        if (lines.last().size() > lead.size() && lines.last().size() + word.size() >= width)
            lines.append(u"#"_s.leftJustified(lead.size()));
        lines.last() += u' ' + word;
    }
    return lines;
}

Result<Exported> written(ExportDraft &draft, const ProgressSink &progress, const std::stop_token &stop)
{
    const QString &kind = draft.options.kind;
    const auto as = [&](const QString &fileName) {
        return [&draft, fileName](const QString &text) { return Exported{text, draft.omissions, fileName}; };
    };
    if (kind == u"pytest")
        return as(u"tests/test_%1.py"_s.arg(draft.identifier()))(pytestFile(draft));
    if (kind == u"airflow" || kind == u"json") {
        return requestBodies(draft, progress, stop)
            .map(
                [&](const RequestBodies &bodies) { return (kind == u"json" ? bodiesText : airflowDag)(draft, bodies); })
            .map(as(draft.identifier() + (kind == u"json" ? u".json"_s : u".py"_s)));
    }
    static const TextMap names{{u"github"_s, u".github/workflows/flowbench-tests.yml"_s},
                               {u"gitlab"_s, u".gitlab-ci.yml"_s},
                               {u"azure"_s, u"azure-pipelines.yml"_s}};
    return ciWorkflow(draft).map(as(names[kind]));
}

} // namespace

void ExportDraft::omit(const JsonPath &field, const QString &reason)
{
    omissions.append(field.isEmpty() ? reason : field.join(u'.') + u": "_s + reason);
    omissions.removeDuplicates();
}

void ExportDraft::omitUnsupportedKeys(KeySupport ScenarioKey::*column)
{
    for (const JobFault &fault : unsupportedKeys(scenario, column))
        omit(fault.path, fault.message);
}

QString ExportDraft::identifier() const
{
    constexpr qsizetype longest = 60;
    static const QRegularExpression other(uR"([^a-z0-9]+)"_s);
    const QString full = scenario.name().isEmpty() ? scenario.job() : scenario.name();
    const QString words = full.toLower().replace(other, u" "_s).trimmed();
    QString name = words.size() > longest ? words.first(longest).section(u' ', 0, -2) : words;
    // If characters were lost, add a digest so that two similar names do not share a DAG or a job.
    if (name != words || name.isEmpty() || full.toUtf8().size() != full.size())
        name += u' ' + digestOf(full.toUtf8()).first(6);
    return name.trimmed().replace(u' ', u'_');
}

QString ExportDraft::header() const
{
    QStringList lines;
    if (!omissions.isEmpty()) {
        lines.append(u"# "_s + Tr::tr("PARTIAL EXPORT. It leaves out:"));
        for (const QString &omission : omissions)
            lines += commentLines(u"# -"_s, omission);
        lines.append(u"#"_s);
    }
    lines += commentLines(u"#"_s, Tr::tr("Exported by Flowbench from the scenario: %1")
                                      .arg(scenario.name().isEmpty() ? scenario.job() : scenario.name()));
    for (const QString &remark : remarks)
        lines += commentLines(u"# -"_s, remark);
    return lines.join(u'\n');
}

QStringList exportKinds()
{
    return u"pytest airflow github gitlab azure json"_s.split(u' ');
}

Result<Exported> exportScenario(const Runnable &subject, const ExportOptions &options, const ProgressSink &progress,
                                const std::stop_token &stop)
{
    const Scenario scenario =
        TRY(options.kind == u"pytest" ? withScratchQuotedInSql(subject.scenario) : subject.scenario);
    ExportDraft draft{subject.bundle, scenario, options, ScenarioSpec::read(scenario)};
    const Diagnostics faults = bundleFaultsFor(subject.bundle, subject.scenario).blocking;
    if (faults.isEmpty())
        draft.copy = makeCopy(subject.bundle, subject.scenario);
    for (const Diagnostic &problem : faults + draft.copy.diagnostics()) {
        if (problem.level == Diagnostic::Level::Error)
            return badInput(problem.message, problem.location);
    }
    const Exported exported = TRY(written(draft, progress, stop));
    if (exported.omissions.isEmpty() || options.isPartial)
        return exported;
    return badInput(
        Tr::tr("The %1 export cannot express:\n  %2\n--partial exports the rest, and lists these at its top.")
            .arg(options.kind, exported.omissions.join(u"\n  ")));
}

} // namespace flowbench
