#pragma once

#include "core/run/backend/backend_session.h"

namespace flowbench {

struct SandboxAddress {
    Endpoint endpoint;
    QString sandbox;
};

/// One sandbox of the local workspace.
class LocalSession : public BackendSession {
public:
    LocalSession(SandboxAddress address, std::stop_token stop);

    [[nodiscard]] const QString &sandbox() const { return m_sandbox; }
    [[nodiscard]] LocalWorkspace &workspace() { return m_workspace; }

    Result<> add(const SandboxAddition &addition) override;
    Result<> resetJob(qint64 jobId, const QJsonObject &settings) override;
    Result<QString> warehouseId() override { return u"flowbench"_s; }

private:
    Result<QString> createResource(const Resource &resource) override;
    Result<qint64> start(const RunStart &request) override;
    RestClient &runClient() override { return m_workspace.rest(); }
    std::unique_ptr<RunCollector> collectorFor(qint64 runId, const RunStart &request) override;

    QString m_sandbox;
    LocalWorkspace m_workspace;
};

} // namespace flowbench
