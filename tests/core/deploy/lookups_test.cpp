#include "core/databricks/remote/workspace_loader.h"
#include "mock_databricks.h"
#include "support/error_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::errorText;
using test::json;
using test::MockDatabricks;

namespace {

Result<Bundle> load(MockDatabricks &workspace, const QByteArray &config)
{
    workspace.folder.write("databricks.yml", "bundle: {name: b}\n" + config);
    RestClient rest(workspace.connection());
    return WorkspaceLoader(rest, {}).load({.start = workspace.folder.path(), .environment = {}});
}

QString lookedUp(MockDatabricks &workspace, const QString &kind)
{
    const Result<Bundle> bundle = load(workspace, "variables: {v: {lookup: {" + kind.toUtf8()
                                                      + ": Main}}}\n"
                                                        "resources: {jobs: {j: {name: '${var.v}'}}}");
    return bundle ? bundle->jobSettings("j").value("name").toString() : errorText(bundle);
}

} // namespace

class LookupsTest : public QObject {
    Q_OBJECT

private slots:
    void eachKindIsFoundOnALaterPage_data()
    {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("page");
        const QString results = "{'results': [{'display_name': '%1', 'id': '%2'}]}";
        QTest::newRow("alert") << "2.0/sql/alerts" << results;
        QTest::newRow("query") << "2.0/sql/queries" << results;
        QTest::newRow("notification_destination") << "2.0/notification-destinations" << results;
        QTest::newRow("cluster") << "2.1/clusters/list" << "{'clusters': [{'cluster_name': '%1', 'cluster_id': '%2'}]}";
        QTest::newRow("cluster_policy") << "2.0/policies/clusters/list"
                                        << "{'policies': [{'name': '%1', 'policy_id': '%2'}]}";
        QTest::newRow("instance_pool")
            << "2.0/instance-pools/list"
            << "{'instance_pools': [{'instance_pool_name': '%1', 'instance_pool_id': '%2'}]}";
        QTest::newRow("job") << "2.2/jobs/list" << "{'jobs': [{'settings': {'name': '%1'}, 'job_id': %2}]}";
        QTest::newRow("metastore") << "2.1/unity-catalog/metastores"
                                   << "{'metastores': [{'name': '%1', 'metastore_id': '%2'}]}";
        QTest::newRow("pipeline") << "2.0/pipelines" << "{'statuses': [{'name': '%1', 'pipeline_id': '%2'}]}";
        QTest::newRow("warehouse") << "2.0/sql/warehouses" << "{'warehouses': [{'name': '%1', 'id': '%2'}]}";
    }

    void eachKindIsFoundOnALaterPage()
    {
        QFETCH(const QString, route);
        QFETCH(const QString, page);
        MockDatabricks workspace;
        workspace.routes["/api/" + route] = [&](const QUrlQuery &query) {
            QJsonObject first = json(page.arg(u"main", u"1")).toObject();
            first["next_page_token"] = "more";
            return query.hasQueryItem("page_token") ? json(page.arg(u"Main", u"9007199254740993")) : first;
        };
        QCOMPARE(lookedUp(workspace, QString::fromUtf8(QTest::currentDataTag())), "9007199254740993");
    }

    void dashboardsAndServicePrincipalsHaveListsOfTheirOwn()
    {
        MockDatabricks workspace;
        workspace.routes["/api/2.0/preview/sql/dashboards"] = [](const QUrlQuery &query) {
            const QStringList pages{"{'results': [{'name': 'Other', 'id': 'a'}]}",
                                    "{'results': [{'name': 'Main', 'id': 'b'}]}"};
            return json(pages.value(query.queryItemValue("page").toInt() - 1, "{}"));
        };
        workspace.routes["/api/2.0/preview/scim/v2/ServicePrincipals"] = [](const QUrlQuery &query) {
            const bool isAsked = query.queryItemValue("filter", QUrl::FullyDecoded) == "displayName eq \"Main\"";
            return isAsked ? json("{'Resources': [{'id': '1', 'applicationId': 'app'}]}") : json("{}");
        };
        QCOMPARE(lookedUp(workspace, "dashboard"), "b");
        QCOMPARE(lookedUp(workspace, "service_principal"), "app");
    }

    void noMatchOrSeveralIsAnErrorWithItsPlace()
    {
        MockDatabricks workspace;
        const QString start = "databricks.yml:2:37: error: The variable 'v' cannot be looked up. ";
        workspace.set("/api/2.0/sql/warehouses", "{}");
        QCOMPARE(lookedUp(workspace, "warehouse"), start + "The workspace shows no warehouse named 'Main'.");
        workspace.set("/api/2.0/sql/warehouses",
                      "{'warehouses': [{'name': 'Main', 'id': 'a'}, {'name': 'Main', 'id': 'b'}]}");
        QCOMPARE(lookedUp(workspace, "warehouse"), start + "More than one warehouse is named 'Main': a, b.");
    }

    void aServicePrincipalGoesByItsDisplayName()
    {
        MockDatabricks workspace;
        workspace.set("/api/2.0/preview/scim/v2/Me",
                      "{'userName': '0b0e2f0a-7d4c-4c61-9d55-3f1e2a6b7c8d', 'displayName': 'CI Bot', 'id': '7'}");
        const Result<Bundle> bundle = load(workspace, "targets: {dev: {mode: development}}\n"
                                                      "resources: {jobs: {j: {name: '${workspace.current_user.id}'}}}");
        QCOMPARE(errorText(bundle), "");
        QCOMPARE(bundle->jobSettings("j").value("name"), "[dev ci_bot] 7");
        QCOMPARE(bundle->filePath, "/Workspace/Users/0b0e2f0a-7d4c-4c61-9d55-3f1e2a6b7c8d/.bundle/b/dev/files");
    }
};

FLOWBENCH_TEST(LookupsTest)
#include "lookups_test.moc"
