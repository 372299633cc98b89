#include "mock_databricks.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::json;
using test::MockDatabricks;
using test::object;

class RunAsTest : public QObject {
    Q_OBJECT

private slots:
    void theRightIsJudged_data()
    {
        QTest::addColumn<QString>("runAs");
        QTest::addColumn<QString>("group");
        QTest::addColumn<QString>("holder"); // Of the role on the service principal `app`; empty when that is hidden.
        QTest::addColumn<QString>("verdict");
        const QString other = "{'user_name': 'bo@example.com'}";
        const QString app = "{'service_principal_name': 'app'}";
        QTest::newRow("none") << "{}" << "users" << "" << "allowed";
        QTest::newRow("oneself") << "{'user_name': 'Ada@example.com'}" << "users" << "" << "allowed";
        QTest::newRow("another user") << other << "users" << "" << "refused";
        QTest::newRow("another user, as admin") << other << "admins" << "" << "allowed";
        QTest::newRow("another user, groups hidden") << other << "" << "" << "unknown";
        QTest::newRow("own group") << "{'group_name': 'data'}" << "data" << "" << "allowed";
        QTest::newRow("another group") << "{'group_name': 'data'}" << "users" << "" << "unknown";
        QTest::newRow("role") << app << "users" << "users/ada@example.com" << "allowed";
        QTest::newRow("role by group") << app << "data" << "groups/data" << "allowed";
        QTest::newRow("role of an unlisted group") << app << "users" << "groups/data" << "unknown";
        QTest::newRow("manager and admin without the role") << app << "admins" << "users/bo@example.com" << "refused";
        QTest::newRow("roles hidden") << app << "users" << "" << "unknown";
        QTest::newRow("no such principal") << "{'service_principal_name': 'typo'}" << "admins" << "" << "refused";
    }

    void theRightIsJudged()
    {
        QFETCH(const QString, runAs);
        QFETCH(const QString, group);
        QFETCH(const QString, holder);
        MockDatabricks workspace;
        workspace.set("/api/2.0/preview/scim/v2/Me",
                      group.isEmpty() ? "{'userName': 'me'}"
                                      : "{'userName': 'me', 'groups': [{'display': '" + group + "'}]}");
        workspace.set("/.well-known/databricks-config", "{'account_id': 'acc'}");
        workspace.routes["/api/2.0/preview/scim/v2/ServicePrincipals"] = [](const QUrlQuery &query) {
            const bool isAsked = query.queryItemValue("filter", QUrl::FullyDecoded) == "applicationId eq \"app\"";
            return isAsked ? json("{'Resources': [{'active': true}]}") : json("{}");
        };
        workspace.routes["/api/2.0/preview/accounts/access-control/rule-sets"] = [&](const QUrlQuery &query) {
            if (holder.isEmpty() || !query.hasQueryItem("etag")
                || query.queryItemValue("name", QUrl::FullyDecoded)
                       != "accounts/acc/servicePrincipals/app/ruleSets/default")
                return QJsonValue(403);
            return json(
                "{'grant_rules': [{'role': 'roles/servicePrincipal.manager', 'principals': ['users/ada@example.com']},"
                "{'role': 'roles/servicePrincipal.user', 'principals': ['"
                + holder + "']}]}");
        };
        RestClient rest(workspace.connection());
        const Result<QStringList> warnings = checkRunAs(rest, "ada@example.com", object("{'run_as': " + runAs + "}"));
        QVERIFY(warnings || warnings.error().kind == Error::Kind::BadInput);
        const QString allowed = warnings.value_or(QStringList()).isEmpty() ? "allowed" : "unknown";
        QTEST(warnings ? allowed : "refused", "verdict");
    }
};

FLOWBENCH_TEST(RunAsTest)
#include "run_as_test.moc"
