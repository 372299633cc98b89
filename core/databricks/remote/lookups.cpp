#include "core/databricks/remote/lookups.h"

#include "core/run/client/paging.h"

namespace flowbench {
namespace {

/// A list call that the Databricks CLI makes for a kind of lookup.
struct Listing {
    QString kind;
    QString route;
    QString list;
    QString nameField;
    QString idField;
    TextMap query;
};

QList<Listing> listingsFor(const QString &name)
{
    const TextMap hundred{{u"page_size"_s, u"100"_s}};
    // Unfiltered, the list would also hold the cluster of every recent job run.
    const auto clusters = [](const QString &source) {
        const TextMap query{{u"page_size"_s, u"100"_s}, {u"filter_by.cluster_sources"_s, source}};
        return Listing{u"cluster"_s, u"2.1/clusters/list"_s, u"clusters"_s, u"cluster_name"_s, u"cluster_id"_s, query};
    };
    const TextMap dashboards{{u"page"_s, u"1"_s}, {u"page_size"_s, u"100"_s}};
    const TextMap jobs{{u"name"_s, name}, {u"limit"_s, u"100"_s}};
    const TextMap pipelines{{u"max_results"_s, u"100"_s}};
    const TextMap metastores{{u"max_results"_s, u"0"_s}};
    return {
        {u"alert"_s, u"2.0/sql/alerts"_s, u"results"_s, u"display_name"_s, u"id"_s, hundred},
        clusters(u"API"_s),
        clusters(u"UI"_s),
        {u"cluster_policy"_s, u"2.0/policies/clusters/list"_s, u"policies"_s, u"name"_s, u"policy_id"_s},
        {u"dashboard"_s, u"2.0/preview/sql/dashboards"_s, u"results"_s, u"name"_s, u"id"_s, dashboards},
        {u"instance_pool"_s, u"2.0/instance-pools/list"_s, u"instance_pools"_s, u"instance_pool_name"_s,
         u"instance_pool_id"_s},
        {u"job"_s, u"2.2/jobs/list"_s, u"jobs"_s, u"name"_s, u"job_id"_s, jobs},
        {u"metastore"_s, u"2.1/unity-catalog/metastores"_s, u"metastores"_s, u"name"_s, u"metastore_id"_s, metastores},
        {u"notification_destination"_s, u"2.0/notification-destinations"_s, u"results"_s, u"display_name"_s, u"id"_s,
         hundred},
        {u"pipeline"_s, u"2.0/pipelines"_s, u"statuses"_s, u"name"_s, u"pipeline_id"_s, pipelines},
        {u"query"_s, u"2.0/sql/queries"_s, u"results"_s, u"display_name"_s, u"id"_s, hundred},
        {u"warehouse"_s, u"2.0/sql/warehouses"_s, u"warehouses"_s, u"name"_s, u"id"_s},
    };
}

Result<> addMatches(RestClient &rest, const Listing &listing, const QString &name, QStringList &ids)
{
    for (const QJsonValue &entry : TRY(Pager(u"/api/"_s + listing.route, listing.query).all(rest, listing.list))) {
        if ((listing.kind == u"job" ? entry[u"settings"] : entry)[listing.nameField] == name)
            ids.append(plainText(entry[listing.idField]));
    }
    return {};
}

} // namespace

Result<QJsonArray> servicePrincipalsWith(RestClient &rest, const QString &attribute, const QString &value)
{
    // A SCIM filter quotes its values as JSON does.
    const QString filter = u"%1 eq %2"_s.arg(attribute, QString::fromUtf8(compactJson(value)));
    const QJsonObject answer = TRY(rest.get(u"/api/2.0/preview/scim/v2/ServicePrincipals"_s, {{u"filter"_s, filter}}));
    return answer[u"Resources"].toArray();
}

Result<QStringList> lookUp(RestClient &rest, const QString &kind, const QString &name)
{
    if (kind == u"service_principal") {
        const QJsonArray found = TRY(servicePrincipalsWith(rest, u"displayName"_s, name));
        return readList(found, [](const QJsonValue &entry) { return entry[u"applicationId"].toString(); });
    }
    QStringList ids;
    for (const Listing &listing : listingsFor(name)) {
        TRY(listing.kind == kind ? addMatches(rest, listing, name, ids) : Result<>());
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace flowbench
