#include "commands.h"
#include "core/common/base/platform.h"
#include "remote_consent.h"
#include "run_report.h"
#include "scenario_source.h"
#include "terminal.h"
#include "test_reports.h"
#include "test_writing.h"

#include <QDir>

namespace flowbench::cli {
namespace {

Result<QStringList> scenarioPaths(const Arguments &arguments)
{
    QStringList operands = arguments.operands;
    if (operands.isEmpty()) {
        const LoadOptions options = loadOptions(arguments);
        const QString root = findBundleRoot(options.start, options.environment);
        operands.append(root.isEmpty() ? options.start : root);
    }
    QStringList paths;
    for (const QString &operand : operands) {
        const QFileInfo info(operand);
        if (!info.exists())
            return badInput(Tr::tr("There is no file or folder '%1'.").arg(operand));
        for (const QString &path : info.isDir() ? findScenarios(operand) : QStringList{operand})
            paths.append(QDir::current().relativeFilePath(QFileInfo(path).absoluteFilePath()));
    }
    paths.removeDuplicates();
    if (paths.isEmpty())
        return badInput(Tr::tr("No scenario files (*%1) are in %2.").arg(scenarioSuffix, operands.join(u", ")));
    return paths;
}

Result<QStringList> selectedPaths(const Arguments &arguments)
{
    QStringList paths = TRY(scenarioPaths(arguments));
    paths.removeIf([&](const QString &path) {
        return !scenarioStem(path).contains(arguments.filter, Qt::CaseInsensitive)
               && !readNamedScenario(path).value_or(Scenario()).name().contains(arguments.filter, Qt::CaseInsensitive);
    });
    if (paths.isEmpty())
        return badInput(Tr::tr("No scenario's name or file name holds '%1'.").arg(arguments.filter));
    return paths;
}

/// Returns the scenarios that load. The others report their error when the suite reaches them.
QList<Runnable> subjectsOf(const QStringList &paths, const Arguments &arguments)
{
    QList<Runnable> subjects;
    for (const QString &path : paths) {
        if (const Result<Runnable> subject = readNamedScenario(path).and_then(
                [&](const Scenario &scenario) { return loadRunnable(scenario, loadOptions(arguments)); }))
            subjects.append(*subject);
    }
    return subjects;
}

void conclude(TestResult &test, const Arguments &arguments)
{
    if (!test.record())
        return printProgress(Tr::tr("ERROR") + u"  "_s + test.path + u"\n  "_s + test.outcome->error().text());
    const bool updates = arguments.update && !test.passed() && !platform::interruptToken().stop_requested();
    QStringList lines = updates ? updateTest(test) : QStringList();
    lines = QStringList{verdictLine(*test.record()) + u"  "_s + test.path}
            + (test.passed() ? QStringList() : failureLines(*test.record())) + lines;
    for (const QString &caveat : caveatsOf(*test.record()))
        lines.append(u"  "_s + caveat);
    if (const Result<> archived = archiveRun(arguments, test); !archived)
        lines.append(u"  "_s + Tr::tr("No archive was written. %1").arg(archived.error().message));
    else if (!test.passed())
        lines.append(u"  "_s + (test.archive.isEmpty() ? Tr::tr("run %1").arg(test.record()->id) : test.archive));
    printReport(arguments, lines);
}

void printWarnings(const QList<TestResult> &tests)
{
    QStringList warnings;
    for (const TestResult &test : tests)
        warnings += test.record() ? warningsOf(*test.record()) : QStringList();
    warnings.removeDuplicates();
    for (const QString &warning : std::as_const(warnings))
        printProgress(Tr::tr("warning: %1").arg(warning));
}

Exit exitFor(const QList<TestResult> &tests)
{
    Exit worst = Exit::Passed;
    for (const TestResult &test : tests) {
        worst = std::max(worst, !test.outcome   ? Exit::NotPassed
                                : test.record() ? cli::exitFor(*test.record())
                                                : cli::exitFor(test.outcome->error()));
    }
    // Exit code 2 promises that nothing was created, so it cannot be used once any scenario has run.
    return worst == Exit::BadInput && std::ranges::any_of(tests, &TestResult::record) ? Exit::NotPassed : worst;
}

} // namespace

Exit testCommand(const Arguments &arguments)
{
    const Result<QStringList> paths = selectedPaths(arguments);
    if (const Result<> ready = paths.and_then([&](const QStringList &) { return prepareReports(arguments); }); !ready)
        return reportError(ready.error());

    qsizetype started = 0;
    const SuiteListener listener{[&](const TestResult &test) {
                                     printProgress(u"[%1/%2] "_s.arg(++started).arg(paths->size()) + test.name);
                                     return progressPrinter(Detail::Preparation);
                                 },
                                 [&](TestResult &test) { conclude(test, arguments); }};
    RunOptions run{.measuresLines = arguments.coverage,
                   .lineageTargets = arguments.lineageTargets,
                   .copiesDeployed = arguments.noDeploy};
    if (!arguments.remote.profile.isEmpty())
        run.remote = remoteOptionsFor(arguments, subjectsOf(*paths, arguments));
    const SuiteOptions options{loadOptions(arguments), run, arguments.jobs, arguments.failFast};
    const QList<TestResult> tests = runSuite(*paths, options, listener, platform::interruptToken());
    printWarnings(tests);
    return reportTests(arguments, tests, exitFor(tests));
}

} // namespace flowbench::cli
