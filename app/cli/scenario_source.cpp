#include "scenario_source.h"

#include "core/base/nearest.h"

#include <QDir>

namespace flowbench::cli {
namespace {

/// The loader knows nothing of the scenario's file, so it cannot point at these mistakes.
Result<> checkAgainstBundle(const ScenarioFile &file, const Arguments &arguments, const Bundle &bundle)
{
    const QString target = file.scenario.target;
    if (!target.isEmpty() && arguments.target.isEmpty() && !bundle.targets.isEmpty()
        && !bundle.targets.contains(target)) {
        return badInput(Tr::tr("The bundle has no target '%1'.").arg(target) + suggestion(target, bundle.targets),
                        file.places.locate({u"target"_s}));
    }
    QStringList declared;
    for (const BundleVariable &variable : bundle.variables)
        declared.append(variable.name);
    for (const QString &name : file.scenario.variables.keys()) {
        const auto isAboutIt = [&](const Diagnostic &diagnostic) { return diagnostic.message.contains(name); };
        if (!declared.contains(name) && std::any_of(bundle.diagnostics.begin(), bundle.diagnostics.end(), isAboutIt)) {
            return badInput(Tr::tr("The bundle has no variable '%1'.").arg(name) + suggestion(name, declared),
                            file.places.locate({u"variables"_s, name}));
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
    return options;
}

Result<ScenarioFile> readNamedScenario(const QString &path)
{
    return readScenario(path).map([&](ScenarioFile file) {
        if (file.scenario.name.isEmpty())
            file.scenario.name = scenarioStem(path);
        return file;
    });
}

Result<Runnable> makeRunnable(const ScenarioFile &file, const QString &path, const Arguments &arguments)
{
    Scenario scenario = file.scenario;
    scenario.params.insert(arguments.params);
    scenario.variables.insert(arguments.variables);
    if (!arguments.target.isEmpty())
        scenario.target = arguments.target;

    LoadOptions options = loadOptions(arguments);
    options.target = scenario.target;
    options.variables = scenario.variables;
    const QString folder = path.isEmpty() ? QString() : QFileInfo(path).absolutePath();
    if (!folder.isEmpty() && !findBundleRoot(folder, options.environment).isEmpty())
        options.start = folder;
    const Bundle bundle = loadBundle(options);
    return checkAgainstBundle(file, arguments, bundle).map([&] { return Runnable{scenario, file.places, bundle}; });
}

} // namespace flowbench::cli
