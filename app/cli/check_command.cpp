#include "commands.h"
#include "scenario_source.h"
#include "terminal.h"

#include "core/base/nearest.h"
#include "core/checks/checks.h"
#include "core/checks/reports.h"
#include "core/scenario/make_copy.h"

#include <QDir>

namespace flowbench::cli {
namespace {

/// The faults of the scenario itself, with files named from `root`.
Diagnostics scenarioFindings(const QString &path, const Arguments &arguments, const QString &root)
{
    Diagnostics findings;
    const Result<Runnable> runnable =
        readNamedScenario(path).and_then([&](const Scenario &scenario) { return makeRunnable(scenario, arguments); });
    if (!runnable)
        findings.append(runnable.error().diagnostic());
    for (const CopyProblem &problem :
         runnable ? makeCopy(runnable->bundle, runnable->scenario).problems : QList<CopyProblem>()) {
        if (!problem.field.isEmpty())
            findings.append(problem.diagnostic);
    }
    for (Diagnostic &finding : findings) {
        finding.rule = u"scenario"_s;
        finding.location.file = QDir(root).relativeFilePath(
            QDir::current().absoluteFilePath(finding.location.file.isEmpty() ? path : finding.location.file));
    }
    return findings;
}

void printFindings(const Diagnostics &findings, const QString &format)
{
    if (format == u"json" || format == u"sarif")
        return printJson(compactJson(format == u"json" ? findingsJson(findings) : sarifLog(findings)));
    for (const Diagnostic &finding : findings)
        printResult(format == u"github" ? githubAnnotation(finding) : findingLine(finding));
    if (findings.isEmpty())
        printProgress(Tr::tr("No findings."));
}

} // namespace

Exit checkCommand(const Arguments &arguments)
{
    const QStringList rules = checkRules().keys();
    for (const QString &rule : arguments.ignoredRules) {
        if (!rules.contains(rule))
            return reportError(
                {Error::Kind::BadInput, Tr::tr("There is no rule '%1'.").arg(rule) + suggestion(rule, rules)});
    }
    const Bundle bundle = loadBundle(loadOptions(arguments));
    if (bundle.root.isEmpty())
        return reportError({Error::Kind::BadInput, bundle.diagnostics.value(0).message});

    Diagnostics findings = checkBundle(bundle);
    for (const QString &operand : arguments.operands) {
        for (const QString &path : QFileInfo(operand).isDir() ? findScenarios(operand) : QStringList{operand}) {
            Diagnostics found = scenarioFindings(path, arguments, bundle.root);
            found.removeIf([&](const Diagnostic &finding) { return findings.contains(finding); });
            findings += found;
        }
    }
    findings = withoutSilenced(findings, bundle.root, arguments.ignoredRules);
    printFindings(findings, arguments.json ? u"json"_s : arguments.format);
    return hasErrors(findings) ? Exit::NotPassed : Exit::Passed;
}

} // namespace flowbench::cli
