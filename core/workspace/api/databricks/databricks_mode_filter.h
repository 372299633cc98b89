#pragma once

#include "core/workspace/api/databricks/rate_limits.h"
#include "core/workspace/rest/router.h"

#include <QSet>

namespace flowbench {

class Scheduler;

/// Filters the router's requests and responses, so that the server accepts and returns only what Databricks does.
class DatabricksModeFilter {
public:
    DatabricksModeFilter(const Router &router, const Scheduler &scheduler, bool isStrict)
        : m_router(router), m_scheduler(scheduler), m_isStrict(isStrict)
    {
    }

    /// Returns the error response for a request that Databricks would reject, or nullopt if the request may pass.
    [[nodiscard]] static std::optional<HttpResponse> refusalOf(const HttpRequest &request);
    void handle(const HttpRequest &request, const HttpResponder &respond);

private:
    /// Returns a GET for an object that Databricks requires before `call`, but the local workspace does not.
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
