#include "core/common/base/json.h"
#include "core/common/base/settings.h"
#include "core/model/bundle/conform.h"
#include "core/model/bundle/draft.h"

#include <QDir>

namespace flowbench {
namespace loading {
namespace {

// A file that repeats one mistake thousands of times should not flood the output.
constexpr qsizetype maxWarnings = 200;

QList<BundleVariable> variablesOf(const Node &config)
{
    QList<BundleVariable> variables;
    for (const auto &[key, variable] : config[u"variables"].entries()) {
        const Node value = variable[u"value"];
        variables.append({.name = key.text(),
                          .description = variable[u"description"].text(),
                          .value = value.hasValue() ? std::optional(plainText(value.toJson())) : std::nullopt,
                          .isComplex = variable[u"type"].text() == u"complex" || value.isMap() || value.isList(),
                          .isLookup = !value.hasValue() && variable[u"lookup"].hasValue(),
                          .location = key.location()});
    }
    return variables;
}

void resolve(Draft &draft)
{
    addGitDetails(draft);
    addUserAndWorkspacePaths(draft);
    assignVariables(draft);
    normaliseResources(draft);
    initialiseResources(draft);
    runPythonCode(draft);
    draft.bundle.filePath = tree::at(draft.config, u"workspace.file_path").text();
    locateSyncRoot(draft);
    translatePaths(draft);
    prepareArtifacts(draft);
    lint(draft);
    draft.bundle.variables = variablesOf(draft.config);
}

} // namespace

void normaliseResources(Draft &draft)
{
    resolveReferences(draft);
    draft.config = conform(draft.config, Stage::Resolved, draft);
    mergeKeyedLists(draft);
}

void initialiseResources(Draft &draft)
{
    applyRunAs(draft);
    applyPresets(draft);
    addResourceDefaults(draft);
    applyPermissions(draft);
}

void Draft::error(const QString &message, const SourceLocation &location, const QString &rule)
{
    const Diagnostic diagnostic{Diagnostic::Level::Error, message, location.file.isEmpty() ? rootFile() : location,
                                rule};
    if (!bundle.diagnostics.last(std::min(bundle.diagnostics.size(), maxWarnings)).contains(diagnostic))
        bundle.diagnostics.append(diagnostic);
}

void Draft::warn(const QString &message, const SourceLocation &location, const QString &rule)
{
    const Diagnostic diagnostic{Diagnostic::Level::Warning, message, location.file.isEmpty() ? rootFile() : location,
                                rule};
    if (bundle.diagnostics.size() < maxWarnings && !bundle.diagnostics.contains(diagnostic))
        bundle.diagnostics.append(diagnostic);
}

SourceLocation Draft::rootFile() const
{
    return {QFileInfo(bundle.configFiles.value(0)).fileName()};
}

QString Draft::absolute(const QString &path, const SourceLocation &writtenAt) const
{
    if (path.startsWith(u'/'))
        return QDir::cleanPath(path);
    if (writtenAt.file.endsWith(u".py"))
        return QDir::cleanPath(bundle.root + u'/' + path);
    return QDir::cleanPath(bundle.root + u'/' + writtenAt.file.left(writtenAt.file.lastIndexOf(u'/') + 1) + path);
}

} // namespace loading

Bundle loadBundle(const LoadOptions &options, const std::stop_token &stop)
{
    const QString name = options.user.isEmpty() ? localUser() : options.user;
    return loadBundleAs({name, name, u"1000000000000001"_s}, options, stop);
}

Bundle loadBundleAs(const WorkspaceUser &user, const LoadOptions &options, const std::stop_token &stop)
{
    loading::Draft draft{options, stop, user};
    draft.bundle.user = user.name;
    if (loading::readConfigFiles(draft) && loading::selectTarget(draft))
        loading::resolve(draft);
    else
        draft.config.remove(u"resources"); // Without a target, the resources' references and paths mean nothing.
    draft.bundle.name = tree::at(draft.config, u"bundle.name").text();
    draft.bundle.config = std::make_shared<const yaml::Node>(draft.config);
    draft.bundle.loadedWith = options;
    draft.bundle.loadedWith.progress = {};
    return draft.bundle;
}

} // namespace flowbench
