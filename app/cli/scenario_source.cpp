#include "scenario_source.h"

#include "core/base/nearest.h"
#include "terminal.h"

#include <QDir>

namespace flowbench::cli {
namespace {

/// The loader knows nothing of the scenario's file, so it cannot point at these mistakes.
Result<> checkAgainstBundle(const Scenario &scenario, const Arguments &arguments, const Bundle &bundle)
{
    const QString target = scenario.target();
    if (!target.isEmpty() && arguments.target.isEmpty() && !bundle.targets.isEmpty()
        && !bundle.targets.contains(target)) {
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

LoadOptions loadOptions(const Arguments &arguments)
{
    LoadOptions options{QDir::currentPath(), arguments.target, arguments.variables};
    if (!arguments.user.isEmpty())
        options.user = arguments.user;
    options.isTrusted = arguments.trust;
    options.progress = printProgress;
    return options;
}

Result<Scenario> readNamedScenario(const QString &path)
{
    return readScenario(path).map([&](ScenarioFile file) {
        if (file.scenario.name().isEmpty())
            file.scenario.set({u"name"_s}, yaml::Node::scalar(scenarioStem(path)));
        return file.scenario;
    });
}

Result<Runnable> makeRunnable(const Scenario &written, const Arguments &arguments)
{
    Scenario scenario = written;
    for (const auto &[name, value] : arguments.params.asKeyValueRange())
        scenario.set({u"params"_s, name}, yaml::Node::scalar(value));
    for (const auto &[name, value] : arguments.variables.asKeyValueRange())
        scenario.set({u"variables"_s, name}, yaml::Node::scalar(value));
    if (!arguments.target.isEmpty())
        scenario.set({u"target"_s}, yaml::Node::scalar(arguments.target));

    LoadOptions options = loadOptions(arguments);
    options.target = scenario.target();
    options.variables = scenario.variables();
    if (!scenario.folder.isEmpty() && !findBundleRoot(scenario.folder, options.environment).isEmpty())
        options.start = scenario.folder;
    const Bundle bundle = loadBundle(options);
    return checkAgainstBundle(written, arguments, bundle).map([&] { return Runnable{scenario, bundle}; });
}

Result<Runnable> runnableFor(const QString &what, const Arguments &arguments)
{
    // The key of a job or pipeline has no dot and no slash.
    if (!what.contains(u'.') && !what.contains(u'/')) {
        return makeRunnable(Scenario::forJob(what), arguments).map([&](Runnable runnable) {
            if (!runnable.bundle.jobKeys().contains(what)
                && runnable.bundle.resourceKeys(u"pipelines"_s).contains(what)) {
                runnable.scenario.remove({u"job"_s});
                runnable.scenario.set({u"pipeline"_s}, yaml::Node::scalar(what));
            }
            return runnable;
        });
    }
    return readNamedScenario(what).and_then(
        [&](const Scenario &scenario) { return makeRunnable(scenario, arguments); });
}

} // namespace flowbench::cli
