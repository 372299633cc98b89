#pragma once

#include "core/client/run_collector.h"
#include "core/workspace/rest/http_server.h"

#include <QUrlQuery>

namespace flowbench::test {

inline HttpServer::Admission admitAll(const HttpRequest &)
{
    return std::numeric_limits<qint64>::max();
}

/// A loopback server that answers as told, and a client for it.
class CannedWorkspace {
public:
    using Answer = std::pair<int, QJsonValue>;
    using Answerer = std::function<Answer(const QString &call, const QUrlQuery &query)>;

    /// `call` is the last step of the request's path.
    explicit CannedWorkspace(const Answerer &answerer)
        : m_server(admitAll,
                   [answerer](const HttpRequest &request, const HttpResponder &respond) {
                       const auto [status, body] = answerer(request.url.fileName(), QUrlQuery(request.url));
                       respond({status, compactJson(body)});
                   }),
          m_rest(m_server.listen().value_or(QUrl()), "token")
    {
    }

    [[nodiscard]] RestClient &rest() { return m_rest; }
    [[nodiscard]] Result<RunRecord> collect(qint64 runId)
    {
        return RunCollector(m_rest, RunCollector::Api::Databricks, runId).collect();
    }

private:
    HttpServer m_server;
    RestClient m_rest;
};

} // namespace flowbench::test
