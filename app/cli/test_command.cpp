#include "commands.h"
#include "core/jobs/record_json.h"
#include "interrupt.h"
#include "run_report.h"
#include "scenario_source.h"
#include "terminal.h"

#include <QDir>
#include <QThreadPool>

#include <atomic>

namespace flowbench::cli {
namespace {

struct Test {
    QString path;
    Result<Scenario> scenario;
    std::optional<Result<RunRecord>> result; ///< Nothing when it was never started.

    [[nodiscard]] bool passed() const { return result && *result && (*result)->passed; }
};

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

Result<std::vector<Test>> selectTests(const Arguments &arguments)
{
    const Result<QStringList> paths = scenarioPaths(arguments);
    if (!paths)
        return fail(paths.error());
    std::vector<Test> tests;
    for (const QString &path : *paths) {
        const Result<Scenario> scenario = readNamedScenario(path);
        if (scenarioStem(path).contains(arguments.filter, Qt::CaseInsensitive)
            || (scenario && scenario->name().contains(arguments.filter, Qt::CaseInsensitive)))
            tests.push_back({path, scenario});
    }
    if (tests.empty())
        return badInput(Tr::tr("No scenario's name or file name holds '%1'.").arg(arguments.filter));
    return tests;
}

void runTest(Test &test, const Arguments &arguments)
{
    test.result = test.scenario.and_then([&](const Scenario &scenario) { return makeRunnable(scenario, arguments); })
                      .and_then([](const Runnable &runnable) {
                          return runScenario(runnable.bundle, runnable.scenario, progressPrinter(Detail::Preparation),
                                             interruptToken());
                      });
    const Result<RunRecord> &record = *test.result;
    QStringList lines{(record ? verdictLine(*record) : Tr::tr("ERROR")) + u"  "_s + test.path};
    if (!record)
        lines.append(u"  "_s + record.error().text());
    else if (!record->passed)
        lines += failureLines(*record);
    (arguments.json || !record ? printProgress : printResult)(lines.join(u'\n'));
}

QByteArray testsJson(const std::vector<Test> &tests, bool passed)
{
    QByteArrayList entries;
    for (const Test &test : tests) {
        QJsonObject entry{{u"file"_s, test.path}, {u"passed"_s, test.passed()}};
        if (test.result && !*test.result)
            entry.insert(u"error", test.result->error().text());
        QByteArray text = compactJson(entry);
        if (test.result && *test.result)
            text = text.chopped(1) + ",\"record\":" + recordText(**test.result) + '}';
        entries.append(text);
    }
    return "{\"passed\":" + compactJson(passed) + ",\"scenarios\":[" + entries.join(',') + "]}";
}

Exit exitFor(const std::vector<Test> &tests)
{
    Exit worst = Exit::Passed;
    bool anyRan = false;
    for (const Test &test : tests) {
        if (!test.result) {
            worst = std::max(worst, Exit::NotPassed);
            continue;
        }
        anyRan |= test.result->has_value();
        worst = std::max(worst, *test.result ? cli::exitFor(**test.result) : cli::exitFor(test.result->error()));
    }
    // 2 promises that nothing was created.
    return worst == Exit::BadInput && anyRan ? Exit::NotPassed : worst;
}

} // namespace

Exit testCommand(const Arguments &arguments)
{
    Result<std::vector<Test>> tests = selectTests(arguments);
    if (!tests)
        return reportError(tests.error());

    const std::stop_token interrupted = interruptToken();
    std::atomic<bool> anyFailed = false;
    QThreadPool pool;
    pool.setMaxThreadCount(arguments.jobs);
    for (Test &test : *tests) {
        pool.start([&] {
            if (interrupted.stop_requested() || (arguments.failFast && anyFailed))
                return;
            runTest(test, arguments);
            if (!test.passed())
                anyFailed = true;
        });
    }
    pool.waitForDone();

    const auto passed = std::count_if(tests->begin(), tests->end(), [](const Test &test) { return test.passed(); });
    const auto skipped = std::count_if(tests->begin(), tests->end(), [](const Test &test) { return !test.result; });
    QString summary = Tr::tr("%1 passed, %2 failed").arg(passed).arg(std::ssize(*tests) - passed - skipped);
    if (skipped > 0)
        summary += Tr::tr(", %1 skipped").arg(skipped);
    (arguments.json ? printProgress : printResult)(summary);
    const Exit exit = exitFor(*tests);
    if (arguments.json)
        printJson(testsJson(*tests, exit == Exit::Passed));
    return exit;
}

} // namespace flowbench::cli
