#include "commands.h"
#include "scenario_source.h"
#include "terminal.h"

#include "core/common/base/nearest.h"
#include "core/databricks/preflight/review.h"
#include "core/model/checks/checks.h"
#include "core/model/checks/reports.h"
#include "core/model/scenario/make_copy.h"

#include <QDir>

namespace flowbench::cli {
namespace {

struct CheckedScenario {
    QString file;
    Diagnostics faults;    ///< Problems of the scenario itself, wherever it runs.
    Diagnostics obstacles; ///< What prevents it from running on Databricks.

    [[nodiscard]] bool isPortable() const { return !hasErrors(faults) && obstacles.isEmpty(); }
};

/// Reuses `loaded` unless the scenario needs another target, variables or bundle, since loading is the slow part.
Result<Runnable> runnableOn(const Bundle &loaded, const Scenario &scenario, const Arguments &arguments)
{
    const bool isSame = scenario.target().isEmpty() && scenario.variables().isEmpty() && arguments.variables.isEmpty()
                        && findBundleRoot(scenario.folder, loaded.loadedWith.environment) == loaded.root;
    return isSame ? Runnable{scenario, loaded} : makeRunnable(scenario, arguments);
}

/// File paths in the result are relative to the bundle's root.
CheckedScenario checkScenario(const QString &path, const Arguments &arguments, const Bundle &bundle)
{
    const auto fromRoot = [&](const QString &file) {
        return QDir(bundle.root).relativeFilePath(QDir::current().absoluteFilePath(file.isEmpty() ? path : file));
    };
    CheckedScenario checked{fromRoot(path)};
    const Result<Runnable> runnable = readNamedScenario(path).and_then(
        [&](const Scenario &scenario) { return runnableOn(bundle, scenario, arguments); });
    if (!runnable)
        checked.faults.append(runnable.error().diagnostic());
    for (const CopyProblem &problem :
         runnable ? makeCopy(runnable->bundle, runnable->scenario).problems : QList<CopyProblem>()) {
        if (!problem.field.isEmpty())
            checked.faults.append(problem.diagnostic);
    }
    if (!hasErrors(checked.faults))
        checked.obstacles = portabilityFaults(runnable->bundle, runnable->scenario);
    for (Diagnostic &fault : checked.faults) {
        fault.rule = u"scenario"_s;
        fault.location.file = fromRoot(fault.location.file);
    }
    for (Diagnostic &obstacle : checked.obstacles)
        obstacle.location.file = fromRoot(obstacle.location.file);
    return checked;
}

QList<CheckedScenario> checkScenarios(const Arguments &arguments, const Bundle &bundle)
{
    QStringList paths;
    for (const QString &operand : arguments.operands)
        paths += QFileInfo(operand).isDir() ? findScenarios(operand) : QStringList{operand};
    if (arguments.operands.isEmpty() && !hasErrors(bundle.diagnostics))
        paths = findScenarios(bundle.root);
    QList<CheckedScenario> scenarios;
    for (const QString &path : std::as_const(paths))
        scenarios.append(checkScenario(path, arguments, bundle));
    return scenarios;
}

QJsonObject portabilityJson(const CheckedScenario &scenario)
{
    const Diagnostics &reasons = hasErrors(scenario.faults) ? scenario.faults : scenario.obstacles;
    return {{u"file"_s, scenario.file},
            {u"portable"_s, scenario.isPortable()},
            {u"reasons"_s, findingsJson(reasons).value(u"findings")}};
}

/// Prints on stderr, so that stdout has only findings. Skips the reasons that are already among `findings`.
void printPortability(const CheckedScenario &scenario, const Diagnostics &findings)
{
    if (hasErrors(scenario.faults))
        printProgress(Tr::tr("%1 has errors, so it cannot run locally or on Databricks.").arg(scenario.file));
    else if (scenario.isPortable())
        printProgress(Tr::tr("%1 can run locally and on Databricks.").arg(scenario.file));
    else
        printProgress(Tr::tr("%1 can run locally. These parts keep it from running on Databricks:").arg(scenario.file));
    for (const Diagnostic &reason : scenario.obstacles) {
        if (!findings.contains(reason))
            printProgress(u"  %1: %2"_s.arg(reason.location.text(), reason.message));
    }
}

void printOutcome(const Diagnostics &findings, const QList<CheckedScenario> &scenarios, const QString &format)
{
    if (format == u"json") {
        QJsonObject report = findingsJson(findings);
        report.insert(u"scenarios", arrayOf(scenarios, portabilityJson));
        return printJson(compactJson(report));
    }
    if (format == u"sarif") {
        printJson(compactJson(sarifLog(findings)));
    } else {
        for (const Diagnostic &finding : findings)
            printResult(format == u"github" ? githubAnnotation(finding) : findingLine(finding));
        if (findings.isEmpty())
            printProgress(Tr::tr("No findings."));
    }
    for (const CheckedScenario &scenario : scenarios)
        printPortability(scenario, findings);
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
    const QList<CheckedScenario> scenarios = checkScenarios(arguments, bundle);
    for (const CheckedScenario &scenario : scenarios) {
        Diagnostics found = arguments.portable || !arguments.operands.isEmpty() ? scenario.faults : Diagnostics();
        if (arguments.portable)
            found += scenario.obstacles;
        found.removeIf([&](const Diagnostic &finding) { return findings.contains(finding); });
        findings += found;
    }
    findings = withoutSilenced(findings, bundle.root, arguments.ignoredRules);
    printOutcome(findings, scenarios, arguments.json ? u"json"_s : arguments.format);
    return hasErrors(findings) ? Exit::NotPassed : Exit::Passed;
}

} // namespace flowbench::cli
