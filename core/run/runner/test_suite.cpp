#include "core/run/runner/test_suite.h"

#include "core/common/base/nearest.h"
#include "core/model/scenario/scenario_file.h"
#include "core/results/record/data_users.h"
#include "core/run/client/rest_client.h"
#include "core/run/runner/kept_tables.h"

#include <QDateTime>
#include <QThreadPool>

#include <mutex>

namespace flowbench {

namespace {

/// Reports an unknown target or variable at its place in the scenario's file, which the bundle loader cannot do.
Result<> checkAgainstBundle(const Scenario &scenario, bool hasOtherTarget, const Bundle &bundle)
{
    const QString target = scenario.target();
    if (!target.isEmpty() && !hasOtherTarget && !bundle.targets.isEmpty() && !bundle.targets.contains(target)) {
        return badInput(Tr::tr("The bundle has no target '%1'.").arg(target) + suggestion(target, bundle.targets),
                        scenario.locate({u"target"_s}));
    }
    QStringList declared;
    for (const BundleVariable &variable : bundle.variables)
        declared.append(variable.name);
    for (const QString &name : scenario.variables().keys()) {
        const auto isAboutIt = [&](const Diagnostic &diagnostic) { return diagnostic.message.contains(name); };
        if (!declared.contains(name) && std::any_of(bundle.diagnostics.begin(), bundle.diagnostics.end(), isAboutIt)) {
            return badInput(Tr::tr("The bundle has no variable '%1'.").arg(name) + suggestion(name, declared),
                            scenario.locate({u"variables"_s, name}));
        }
    }
    return {};
}

} // namespace

Result<Scenario> readNamedScenario(const QString &path)
{
    ScenarioFile file = TRY(readScenario(path));
    if (file.scenario.name().isEmpty())
        file.scenario.set({u"name"_s}, yaml::Node::scalar(scenarioStem(path)));
    return file.scenario;
}

Result<Runnable> loadRunnable(const Scenario &written, LoadOptions options)
{
    Scenario scenario = written;
    options.commandLineVariables = options.variables;
    for (const auto &[name, value] : std::as_const(options.variables).asKeyValueRange())
        scenario.set({u"variables"_s, name}, yaml::Node::scalar(value));
    const bool hasOtherTarget = !options.target.isEmpty();
    if (hasOtherTarget)
        scenario.set({u"target"_s}, yaml::Node::scalar(options.target));

    options.target = scenario.target();
    options.variables = scenario.variables();
    if (!scenario.folder.isEmpty() && !findBundleRoot(scenario.folder, options.environment).isEmpty())
        options.start = scenario.folder;
    const Bundle bundle = loadBundle(options);
    return checkAgainstBundle(written, hasOtherTarget, bundle).map([&] { return Runnable{scenario, bundle}; });
}

QList<TestResult> runSuite(const QStringList &paths, const SuiteOptions &options, const SuiteListener &listener,
                           const std::stop_token &stop)
{
    // The scenarios share one Spark, so running more at once gains little.
    constexpr int mostByDefault = 4;
    // On Databricks the default is one at a time, since no sandbox keeps the scenarios' tables apart.
    const int suitable =
        options.failsFast || options.run.remote ? 1 : std::clamp(QThread::idealThreadCount(), 2, mostByDefault);
    QList<TestResult> tests(paths.size());
    std::mutex telling;
    bool anyFailed = false;
    QThreadPool pool;
    pool.setMaxThreadCount(options.jobs > 0 ? options.jobs : suitable);
    for (qsizetype index = 0; index < paths.size(); ++index) {
        pool.start([&, &test = tests[index], &path = paths[index]] {
            const Result<Scenario> scenario = readNamedScenario(path);
            test = {path, scenario ? scenario->name() : scenarioStem(path)};
            std::unique_lock turn(telling);
            if (stop.stop_requested() || (options.failsFast && anyFailed))
                return;
            const RunListener progress = listener.onStart(test);
            turn.unlock();
            test.outcome =
                scenario.and_then([&](const Scenario &written) { return loadRunnable(written, options.load); })
                    .and_then([&](const Runnable &subject) {
                        test.subject = subject;
                        return runScenario(subject.bundle, subject.scenario, progress, stop, options.run);
                    });
            turn.lock();
            listener.onEnd(test);
            anyFailed |= !test.passed();
        });
    }
    pool.waitForDone();
    return tests;
}

} // namespace flowbench
