#pragma once

#include "core/base/endpoint.h"
#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/api/router.h"
#include "core/workspace/sandbox/sandbox_store.h"
#include "core/workspace/scheduler/scheduler.h"

#include <QTimer>

namespace flowbench {

/// The local workspace: REST calls in front of a scheduler and its sandboxes.
class WorkspaceServer : public QObject {
    Q_OBJECT

public:
    WorkspaceServer(Compute &compute, const QString &sandboxFolder, std::chrono::milliseconds idleLimit);

    [[nodiscard]] Result<Endpoint> listen();

signals:
    /// It was asked to stop, or has been idle for its limit.
    void done();

private:
    void handle(const HttpRequest &request, const HttpResponder &respond);
    [[nodiscard]] bool isBusy() const;

    QByteArray m_token;
    SandboxStore m_sandboxes;
    Router m_router;
    Scheduler m_scheduler;
    DbtArtifacts m_artifacts;
    QTimer m_idleTimer;
    HttpServer m_http;
};

} // namespace flowbench
