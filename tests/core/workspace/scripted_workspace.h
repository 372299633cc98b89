#pragma once

#include "core/run/client/jobs_client.h"
#include "core/workspace/api/workspace_server.h"
#include "support/temp_folder.h"

namespace flowbench::test {

/// Runs no code. A task's `do` parameter says what it does: `fail`, `hold` (runs until release()), `prepare` (waits
/// for its environment until release()), or else succeed. Its `value` parameter becomes its task value `v`.
/// Pipelines and dbt tasks always hold.
class ScriptedCompute : public Compute {
public:
    std::unique_ptr<Execution> start(const CodeTask &task, TaskObserver &observer) override;
    void describe(const Sandbox &, std::function<void(Result<SandboxContents>)> done) override { done({}); }
    void release(const Sandbox &) override {}
    void warmUp(EngineStart, bool) override {}
    [[nodiscard]] EngineStatus status() const override { return {}; }

    /// Lets the oldest held task succeed.
    void releaseOne();

    QStringList started; ///< Task keys.
    QList<TaskObserver *> held;
};

/// The real server and client around a ScriptedCompute.
class ScriptedWorkspace {
public:
    explicit ScriptedWorkspace(std::chrono::milliseconds idleLimit = std::chrono::hours(1));

    /// `settings` is for test::object().
    qint64 create(const QString &settings);
    qint64 start(const QString &settings, const TextMap &parameters = {});
    RunRecord now(qint64 runId);
    RunRecord ended(qint64 runId);

    TempFolder folder;
    ScriptedCompute compute;
    StateStore state;
    WorkspaceServer server;
    Endpoint endpoint;
    RestClient rest;
    JobsClient jobs;
};

/// A notebook task's settings. `parameters` and `more` are JSON fields.
QString task(const QString &key, const QString &parameters = {}, const QString &more = {});
QString after(const QString &key);

} // namespace flowbench::test
