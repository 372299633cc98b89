#pragma once

#include "core/common/base/endpoint.h"
#include "core/workspace/api/databricks/databricks_mode_filter.h"
#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/api/permissions.h"
#include "core/workspace/api/runs_api.h"
#include "core/workspace/data_api/data_api.h"
#include "core/workspace/rest/router.h"
#include "core/workspace/sandbox/sandbox_store.h"
#include "core/workspace/scheduler/persistent_state.h"
#include "core/workspace/scheduler/scheduler.h"
#include "core/workspace/state/state_store.h"
#include "core/workspace/triggers/triggers.h"

#include <QTimer>

namespace flowbench {

struct ServeOptions {
    bool asDatabricks = false; ///< Accept and return only what Databricks does.
    bool isStrict = false;     ///< The persistent sandbox creates no catalog, schema or volume implicitly.
};

/// The local workspace: REST calls in front of a scheduler and its sandboxes.
class WorkspaceServer : public QObject {
    Q_OBJECT

public:
    /// Keeps its sandboxes in `folder`.
    WorkspaceServer(Compute &compute, StateStore &state, const QString &folder, std::chrono::milliseconds idleLimit,
                    ServeOptions options = {});

    /// Listens with the port and token of the previous start if it can, so the output of `flowbench env` stays valid.
    [[nodiscard]] Result<Endpoint> listen();

signals:
    /// Emitted when a client asks the server to stop, or when the server has been idle for `idleLimit`.
    void done();

private:
    [[nodiscard]] HttpServer::Admission admit(const HttpRequest &request) const;
    void handle(const HttpRequest &request, const HttpResponder &respond);
    [[nodiscard]] bool isBusy() const;

    StateStore &m_state;
    SandboxStore m_sandboxes;
    Router m_router;
    Scheduler m_scheduler;
    PersistentState m_persistent;
    DbtArtifacts m_artifacts;
    Permissions m_permissions;
    RunsApi m_runs;
    DataApi m_dataApi;
    Triggers m_triggers;
    std::optional<DatabricksModeFilter> m_front;
    QTimer m_idleTimer;
    HttpServer m_http;
};

} // namespace flowbench
