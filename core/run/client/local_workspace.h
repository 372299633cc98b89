#pragma once

#include "core/common/base/endpoint.h"
#include "core/run/client/rest_client.h"
#include "core/results/record/run_record.h"

namespace flowbench {

/// The data of a kept run at one moment.
struct SnapshotPlace {
    QString folder;
    qsizetype snapshot = -1;
};

struct SandboxRequest {
    TextMap files; ///< Workspace path to local file.
    QString filePath;
    QString user;
    QStringList schemas;
    QStringList volumes;
    QString checkoutPath;
    QString checkoutFilePath;
    bool isStrict = false;
    bool allowsNetwork = false;
    QMap<QString, SnapshotPlace> data; ///< What it starts with, by a place below its data folder; "" for that itself.
    QString snapshotFolder;            ///< Where it keeps its own. It starts with the data of the last one there.
    TextMap variables;                 ///< For its tasks' environment.
    QStringList hiddenTexts;           ///< The secrets among their values.
    std::optional<qint64> nowMs;       ///< Where its clock stands until the scenario's first run starts.
};

/// What a sandbox gains before a run. Paths are as tasks see them: below /Workspace, /Volumes or /dbfs.
struct SandboxAddition {
    TextMap files; ///< Path to local file.
    QStringList folders;
    QMap<QString, TextMap> secrets; ///< By scope.
    QJsonArray queries;             ///< Saved ones, as the REST API gives them.
    QJsonArray alerts;              ///< Likewise.
};

/// Marks a call as one that only looks on, which does not keep the local workspace from ending when it is idle.
[[nodiscard]] TextMap watchingQuery(TextMap query = {});

/// A connection to the local workspace, with the calls that only it offers. Like RestClient, it blocks.
class LocalWorkspace {
public:
    explicit LocalWorkspace(const Endpoint &endpoint);

    /// Null when none is running.
    [[nodiscard]] static std::unique_ptr<LocalWorkspace> find(const std::stop_token &stop = {});
    /// Starts one if none is running, or if the running one is idle and of another build.
    [[nodiscard]] static Result<std::unique_ptr<LocalWorkspace>> findOrStart(const std::stop_token &stop = {});

    [[nodiscard]] RestClient &rest() { return m_rest; }
    [[nodiscard]] const Endpoint &endpoint() const { return m_endpoint; }

    [[nodiscard]] Result<EngineStatus> engineStatus(const std::stop_token &stop = {});
    /// Starts only what is already installed.
    [[nodiscard]] Result<> warmUp(bool engine);
    /// Returns once the workspace and all it started are gone. False when it was left running, being busy.
    [[nodiscard]] Result<bool> stop(bool onlyIfIdle = false);

    [[nodiscard]] Result<QString> createSandbox(const SandboxRequest &request);
    /// Wakes a resting sandbox.
    [[nodiscard]] Result<> addToSandbox(const QString &sandbox, const SandboxAddition &addition);
    /// Keeps its data for as long as the workspace runs, without keeping the workspace running.
    [[nodiscard]] Result<> restSandbox(const QString &sandbox);
    /// Takes the last snapshot of one of a scenario's runs. The error may be that of an earlier one.
    [[nodiscard]] Result<> endStep(const QString &sandbox, int step);
    /// Fills in `tables` and `assumed`.
    [[nodiscard]] Result<> describeSandbox(const QString &sandbox, RunRecord &record);
    /// With its jobs and runs.
    [[nodiscard]] Result<> deleteSandbox(const QString &sandbox);

private:
    Endpoint m_endpoint;
    RestClient m_rest;
};

} // namespace flowbench
