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
    bool isTrusted = false; ///< Lets the bundle's Python code run, whatever the user has answered before.
    ProgressSink progress;
    TextMap commandLineVariables; ///< The entries of `variables` that no scenario set.
};

struct BundleVariable {
    QString name;
    QString description;
    std::optional<QString> value; ///< JSON for a complex variable. nullopt for a lookup, or when no value is set.
    bool isComplex = false;
    bool isLookup = false;
    SourceLocation location;

    [[nodiscard]] bool needsValue() const { return !value && !isLookup; }
};

/// A resolved bundle. It never changes, is cheap to copy, and may be read from any thread.
struct Bundle {
    /// Whether the bundle's Python resources and mutators may run.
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
    Diagnostics diagnostics;  ///< If there are errors, the other members hold what could still be loaded.
    QStringList omissions;    ///< A sentence for each part that only running the bundle's code could load.
    Diagnostics deployErrors; ///< Errors that Databricks would refuse the bundle for, but that allow a local run.
    Trust trust = Trust::NotNeeded;
    std::shared_ptr<const yaml::Node> config;
    LoadOptions loadedWith; ///< The options of the load, with `progress` cleared.

    [[nodiscard]] QStringList jobKeys() const;
    /// Returns the keys, sorted. A `kind` is a key under `resources`, such as `pipelines`.
    [[nodiscard]] QStringList resourceKeys(const QString &kind) const;
    [[nodiscard]] QJsonObject resourceSettings(const QString &kind, const QString &key) const;
    /// Returns the keys of the resources whose `${resources.KIND.KEY.id}` occurs anywhere in `settings`.
    [[nodiscard]] QStringList keysReferredTo(const QString &kind, const QJsonValue &settings) const;
    /// Returns the job's settings as `flowbench resolve` prints them, or an empty object for an unknown key.
    [[nodiscard]] QJsonObject jobSettings(const QString &key) const;
    /// Returns where the value at `path` was written, or else the location of its nearest ancestor that has one.
    /// An example path is {"resources", "jobs", "orders", "tasks", "2", "max_retries"}.
    [[nodiscard]] SourceLocation locate(const JsonPath &path) const;
    /// Like locate(), for a path relative to the settings of the job `key`.
    [[nodiscard]] SourceLocation locateInJob(const QString &key, const JsonPath &path = {}) const;
    /// Returns the absolute path of the local file behind a workspace path, with a notebook's extension restored, or an
    /// empty string if there is none. Reads the disk.
    [[nodiscard]] QString localFile(const QString &workspacePath) const;
    /// Returns the bundle location of a line in a synced file. `workspacePath` must have its extension. Reads no file.
    [[nodiscard]] SourceLocation locateInFile(const QString &workspacePath, int line = 0) const;
};

/// Loads and resolves a bundle. It runs no bundle code except Python resources and mutators, when trusted. Blocks.
[[nodiscard]] Bundle loadBundle(const LoadOptions &options, const std::stop_token &stop = {});

/// Returns the bundle root at or above `start`, or an empty string if there is none.
[[nodiscard]] QString findBundleRoot(const QString &start, const QProcessEnvironment &environment);

/// Returns the resolved bundle as `databricks bundle validate -o json` prints it.
[[nodiscard]] QByteArray resolvedJson(const Bundle &bundle);

} // namespace flowbench
