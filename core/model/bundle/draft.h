#pragma once

#include "core/model/bundle/tree.h"
#include "core/model/bundle/workspace_user.h"

namespace flowbench::loading {

using yaml::Node;

/// The state of a bundle while it is being loaded. Each step reports its errors and carries on.
struct Draft {
    LoadOptions options;
    std::stop_token stop;
    WorkspaceUser user;
    Bundle bundle;
    Node config;
    /// The chosen target's own section, before it is merged into `config`.
    Node target;

    void error(const QString &message, const SourceLocation &location, const QString &rule = {});
    void warn(const QString &message, const SourceLocation &location, const QString &rule = {});
    /// The location of the root file, for errors that have no better one.
    [[nodiscard]] SourceLocation rootFile() const;
    /// Makes `path` absolute. A relative path starts at the folder of the file it was written in, or at the bundle root
    /// if it came from Python code.
    [[nodiscard]] QString absolute(const QString &path, const SourceLocation &writtenAt) const;
};

// The loading steps, in order. The two that return a bool return false when loading cannot go on.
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
// These two group resolveReferences() to applyPermissions(), since resources from Python go through those steps too.
void normaliseResources(Draft &draft);
void initialiseResources(Draft &draft);
void runPythonCode(Draft &draft);
void locateSyncRoot(Draft &draft);
void translatePaths(Draft &draft);
void prepareArtifacts(Draft &draft);
void lint(Draft &draft);

/// Whether the current user is a service principal, whose user name is a UUID.
[[nodiscard]] bool isServicePrincipal(const QString &user);
/// Lowercases `text` and replaces each run of non-alphanumeric characters with one `_`, leaving none at the ends.
[[nodiscard]] QString normalisedName(const QString &text);

} // namespace flowbench::loading
