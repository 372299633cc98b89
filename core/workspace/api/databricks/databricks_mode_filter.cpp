#include "core/workspace/api/databricks/databricks_mode_filter.h"

#include "core/common/base/json.h"
#include "core/workspace/api/databricks/run_response_filter.h"
#include "core/workspace/api/dbt_artifacts.h"
#include "core/workspace/api/run_page.h"

#include <QDir>
#include <QJsonDocument>
#include <QUrlQuery>

namespace flowbench {
namespace {

/// Databricks may return fewer events in a page than the client asked for.
constexpr int mostEventsInPage = 50;

QString queryValue(const HttpRequest &request, const QString &name)
{
    return QUrlQuery(request.url).queryItemValue(name, QUrl::FullyDecoded);
}

QJsonObject bodyOf(const HttpRequest &request)
{
    return readJsonBody(request.body).value_or(QJsonObject());
}

HttpResponse localOnly(const QString &name)
{
    return refusal(400, u"INVALID_PARAMETER_VALUE"_s, u"Databricks does not know '%1'."_s.arg(name));
}

bool isEventList(const QString &call)
{
    return call.startsWith(u"pipelines/") && call.endsWith(u"/events");
}

HttpRequest withShortPage(HttpRequest request)
{
    const QString size = u"max_results"_s;
    if (queryValue(request, size).toInt() > mostEventsInPage) {
        QUrlQuery query(request.url);
        query.removeAllQueryItems(size);
        query.addQueryItem(size, QString::number(mostEventsInPage));
        request.url.setQuery(query);
    }
    return request;
}

/// Applies `edit` to each entry of the list under `key`. As on Databricks, an empty list is left out.
QJsonObject withEach(QJsonObject answer, const QString &key, const std::function<QJsonObject(QJsonObject)> &edit)
{
    const auto entries = readList(answer.take(key), [&](const QJsonValue &entry) { return edit(entry.toObject()); });
    if (!entries.isEmpty())
        answer.insert(key, arrayOf(entries, std::identity()));
    return answer;
}

QJsonObject withoutSourcePlace(QJsonObject event)
{
    editObject(event, u"origin"_s, [](QJsonObject &origin) { origin.remove(u"source_code_location"); });
    return event;
}

} // namespace

std::optional<HttpResponse> DatabricksModeFilter::refusalOf(const HttpRequest &request)
{
    const QString path = request.url.path();
    if (path == u"/" || path.startsWith(u"/api/flowbench/") || isRunPage(request.url)) {
        return refusal(404, u"ENDPOINT_NOT_FOUND"_s,
                       u"This is 'flowbench serve --as-databricks', which has no pages and no calls of its own."_s);
    }
    if (DbtArtifacts::isLink(request.url)
        && (request.headers.contains("authorization") || !request.headers.contains(artifactsHeader.toLatin1())))
        return refusal(403, u"PERMISSION_DENIED"_s, u"A signed link takes its artifacts_headers, and no token."_s);
    for (const QString &name : {u"sandbox"_s, u"storage_key"_s}) {
        if (QUrlQuery(request.url).hasQueryItem(name))
            return localOnly(name);
    }
    return std::nullopt;
}

void DatabricksModeFilter::handle(const HttpRequest &request, const HttpResponder &respond)
{
    const QString call = request.url.path().section(u'/', 3);
    if (const std::chrono::seconds wait = m_limits.take(call); wait.count() > 0) {
        HttpResponse response = refusal(429, u"REQUEST_LIMIT_EXCEEDED"_s, u"Too many calls of %1."_s.arg(call));
        response.headers.insert("Retry-After", QByteArray::number(wait.count()));
        return respond(response);
    }
    if (call == u"jobs/run-now" && bodyOf(request).contains(u"flowbench"))
        return respond(localOnly(u"flowbench"_s));
    const auto pass = [=, this] {
        m_router.handle(isEventList(call) ? withShortPage(request) : request,
                        [=, this](const HttpResponse &response) { respond(reworded(request, call, response)); });
    };
    const std::optional<HttpRequest> question = prerequisiteOf(request, call);
    if (!question)
        return pass();
    m_router.handle(*question, [=](const HttpResponse &answer) { answer.status == 404 ? respond(answer) : pass(); });
}

std::optional<HttpRequest> DatabricksModeFilter::prerequisiteOf(const HttpRequest &request, const QString &call) const
{
    const auto require = [&](const QString &path, const QString &workspacePath = {}) {
        HttpRequest question{.method = "GET", .headers = request.headers};
        question.url.setPath(path);
        question.url.setQuery(u"path="_s + QLatin1String(QUrl::toPercentEncoding(workspacePath)));
        return question;
    };
    const auto field = [&](QStringView name) { return bodyOf(request).value(name).toString(); };
    const QString catalog = u"/api/2.1/unity-catalog/"_s;
    if (call.startsWith(u"fs/files/Volumes/") || call.startsWith(u"fs/directories/Volumes/"))
        return require(catalog + u"volumes/"_s + call.section(u'/', 3, 5).replace(u'/', u'.'));
    if (request.method != "POST")
        return std::nullopt;
    if (call.startsWith(u"workspace-files/import-file/"))
        return require(u"/api/2.0/workspace/get-status"_s, u'/' + call.section(u'/', 2, -2));
    if (call == u"unity-catalog/volumes")
        return require(catalog + u"schemas/%1.%2"_s.arg(field(u"catalog_name"), field(u"schema_name")));
    if (call == u"unity-catalog/schemas" && m_isStrict)
        return require(catalog + u"catalogs/"_s + field(u"catalog_name"));
    if ((call == u"sql/statements" || call == u"sql/statements/") && !field(u"warehouse_id").isEmpty())
        return require(u"/api/2.0/sql/warehouses/"_s + field(u"warehouse_id"));
    return std::nullopt;
}

HttpResponse DatabricksModeFilter::reworded(const HttpRequest &request, const QString &call,
                                            const HttpResponse &response)
{
    const auto answer = [&] { return QJsonDocument::fromJson(response.body).object(); };
    if (response.status == 404 && call.startsWith(u"jobs/"))
        return refusal(400, u"INVALID_PARAMETER_VALUE"_s, answer().value(u"message").toString());
    if (response.status != 200 || request.method != "GET")
        return response;

    const RunResponseFilter runs(m_scheduler);
    if (call == u"jobs/runs/get")
        return responseFor(runs.run(answer()));
    if (call == u"jobs/runs/list")
        return responseFor(withEach(answer(), u"runs"_s, std::bind_front(&RunResponseFilter::run, &runs)));
    if (call == u"jobs/runs/get-output")
        return responseFor(runs.output(answer()));
    if (call == u"jobs/runs/export") {
        const ApiCall asked{.query = {{u"run_id"_s, queryValue(request, u"run_id"_s)}}, .body = bodyOf(request)};
        return responseFor(asked.id(u"run_id").and_then([&](qint64 id) { return runs.exported(id, answer()); }));
    }
    if (isEventList(call))
        return responseFor(withEach(answer(), u"events"_s, withoutSourcePlace));
    if (call.startsWith(u"sql/statements/") && call.count(u'/') == 2)
        return responseFor(lagging(answer()));
    if (call == u"workspace/get-status") {
        // Unlike Databricks, the local workspace also finds a notebook by its file name, so undo that match.
        const QString asked = QDir::cleanPath(queryValue(request, u"path"_s));
        const QString found = answer().value(u"path").toString();
        if (asked.startsWith(found + u'.'))
            return refusal(404, u"RESOURCE_DOES_NOT_EXIST"_s, u"Path (%1) doesn't exist."_s.arg(asked));
    }
    if (call == u"preview/scim/v2/Me")
        return {200, response.body, response.type, {{"X-Databricks-Org-Id", "0"}}};
    return response;
}

QJsonObject DatabricksModeFilter::lagging(const QJsonObject &statement)
{
    const QString id = statement[u"statement_id"].toString();
    const QString state = statement[u"status"][u"state"].toString();
    if (state == u"PENDING" || state == u"RUNNING" || m_laggedStatements.contains(id))
        return statement;
    m_laggedStatements.insert(id);
    return {{u"statement_id"_s, id}, {u"status"_s, QJsonObject{{u"state"_s, u"RUNNING"_s}}}};
}

} // namespace flowbench
