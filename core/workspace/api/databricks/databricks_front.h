#pragma once

#include "core/workspace/api/databricks/rate_limits.h"
#include "core/workspace/rest/router.h"

#include <QSet>

namespace flowbench {

class Scheduler;

/// Stands before the router, and lets through only what Databricks takes and gives.
class DatabricksFront {
public:
    DatabricksFront(const Router &router, const Scheduler &scheduler, bool isStrict)
        : m_router(router), m_scheduler(scheduler), m_isStrict(isStrict)
    {
    }

    /// The answer to a request that Databricks would not read.
    [[nodiscard]] static std::optional<HttpResponse> refusalOf(const HttpRequest &request);
    void handle(const HttpRequest &request, const HttpResponder &respond);

private:
    /// Asks for what has to exist before the call, and that the local workspace would supply or do without.
    [[nodiscard]] std::optional<HttpRequest> prerequisiteOf(const HttpRequest &request, const QString &call) const;
    [[nodiscard]] HttpResponse reworded(const HttpRequest &request, const QString &call, const HttpResponse &response);
    [[nodiscard]] QJsonObject lagging(const QJsonObject &statement);

    const Router &m_router;
    const Scheduler &m_scheduler;
    bool m_isStrict;
    RateLimits m_limits;
    QSet<QString> m_laggedStatements;
};

} // namespace flowbench
