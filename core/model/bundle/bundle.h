#pragma once

#include "core/common/base/json.h"
#include "core/common/base/process.h"

#include <QProcessEnvironment>

#include <memory>

namespace flowbench {

namespace yaml {
class Node;
}

struct LoadOptions {
    QString start;     ///< A folder or file in the bundle; the root is searched upward from it.
    QString target;    ///< Empty for the bundle's default.
    TextMap variables; ///< As given with `--var`.
    QString user;      ///< Empty for localUser().
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    bool isTrusted = false; ///< Its Python may run, whatever the user has answered before.
    ProgressSink progress;
    TextMap commandLineVariables; ///< Those of `variables` that no scenario set.
};

struct BundleVariable {
    QString name;
    QString description;
    std::optional<QString> value; ///< JSON for a complex one. Empty for a lookup, and when nothing gives a value.
    bool isComplex = false;
    bool isLookup = false;
    SourceLocation location;

    [[nodiscard]] bool needsValue() const { return !value && !isLookup; }
};

/// A resolved bundle. It never changes, is cheap to copy, and may be read from any thread.
struct Bundle {
    /// Whether its resources and mutators in Python may run.
    enum class Trust { NotNeeded, NotAsked, Refused, Given };

    QString root;     ///< Absolute. Empty when no bundle was found.
    QString syncRoot; ///< Absolute: the folder that becomes `filePath` in a workspace.
    QString filePath; ///< `workspace.file_path`.
    QString name;
    QString target;
    QStringList targets;
    QString user;
    QList<BundleVariable> variables;
    QStringList configFiles;  ///< The absolute paths of the YAML files that were read.
    Diagnostics diagnostics;  ///< With errors, the rest holds what could still be loaded.
    QStringList omissions;    ///< A sentence for each part that only running the bundle's code could load.
    Diagnostics deployErrors; ///< What Databricks refuses, although it is clear how to run it locally.
    Trust trust = Trust::NotNeeded;
    std::shared_ptr<const yaml::Node> config;
    LoadOptions loadedWith; ///< Without its `progress`.

    [[nodiscard]] QStringList jobKeys() const;
    /// Sorted. A `kind` is a key under `resources`, such as `pipelines`.
    [[nodiscard]] QStringList resourceKeys(const QString &kind) const;
    [[nodiscard]] QJsonObject resourceSettings(const QString &kind, const QString &key) const;
    /// Those resources of that kind whose id stands anywhere in `settings`.
    [[nodiscard]] QStringList keysReferredTo(const QString &kind, const QJsonValue &settings) const;
    /// The job as `resolve` prints it; empty for an unknown key.
    [[nodiscard]] QJsonObject jobSettings(const QString &key) const;
    /// Where a value of the resolved bundle was written, or else the nearest value above it that has a place.
    /// For example {"resources", "jobs", "orders", "tasks", "2", "max_retries"}.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;
    /// Likewise for a path that starts at the settings of a job.
    [[nodiscard]] SourceLocation locateInJob(const QString &key, const JsonPath &path = {}) const;
    /// The absolute path of the file behind a workspace path, a notebook's extension restored; empty when there is
    /// none. Reads the disk.
    [[nodiscard]] QString localFile(const QString &workspacePath) const;
    /// The place in the bundle of a line of a synced file, whose workspace path has its extension. Reads nothing.
    [[nodiscard]] SourceLocation locateInFile(const QString &workspacePath, int line = 0) const;
};

/// Reads files. Of the bundle's code it runs only Python resources and mutators, and those only when trusted. Blocks.
[[nodiscard]] Bundle loadBundle(const LoadOptions &options, const std::stop_token &stop = {});

/// The bundle root at or above `start`; empty when there is none.
[[nodiscard]] QString findBundleRoot(const QString &start, const QProcessEnvironment &environment);

/// The resolved bundle as `databricks bundle validate -o json` prints it.
[[nodiscard]] QByteArray resolvedJson(const Bundle &bundle);

} // namespace flowbench
