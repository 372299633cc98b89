#pragma once

#include "core/model/bundle/tree.h"
#include "core/model/bundle/workspace_user.h"

namespace flowbench::loading {

using yaml::Node;

/// A bundle on its way from files to its resolved form. Each step reports what is wrong and carries on.
struct Draft {
    LoadOptions options;
    std::stop_token stop;
    WorkspaceUser user;
    Bundle bundle;
    Node config;
    /// What the chosen target itself says.
    Node target;

    void error(const QString &message, const SourceLocation &location, const QString &rule = {});
    void warn(const QString &message, const SourceLocation &location, const QString &rule = {});
    /// The root file, for faults that have no better place.
    [[nodiscard]] SourceLocation rootFile() const;
    /// The absolute form of a path that starts at the folder of the file in which it was written or, from Python, at
    /// the root.
    [[nodiscard]] QString absolute(const QString &path, const SourceLocation &writtenAt) const;
};

// The steps, in their order. The two that return a bool say whether loading can go on.
[[nodiscard]] bool readConfigFiles(Draft &draft);
[[nodiscard]] bool selectTarget(Draft &draft);
void addGitDetails(Draft &draft);
void addUserAndWorkspacePaths(Draft &draft);
void assignVariables(Draft &draft);
void resolveReferences(Draft &draft);
void mergeKeyedLists(Draft &draft);
void applyRunAs(Draft &draft);
void applyPresets(Draft &draft);
void addResourceDefaults(Draft &draft);
void applyPermissions(Draft &draft);
// These two group the steps from resolveReferences() on, since resources from Python go through them again.
void normaliseResources(Draft &draft);
void initialiseResources(Draft &draft);
void runPythonCode(Draft &draft);
void locateSyncRoot(Draft &draft);
void translatePaths(Draft &draft);
void prepareArtifacts(Draft &draft);
void lint(Draft &draft);

/// Whether the current user is a service principal, whose user name is a UUID.
[[nodiscard]] bool isServicePrincipal(const QString &user);
/// Lower case, with one `_` for each run of other characters than letters and digits, and none at the ends.
[[nodiscard]] QString normalisedName(const QString &text);

} // namespace flowbench::loading
