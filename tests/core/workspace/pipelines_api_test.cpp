#include "core/run/client/change_follower.h"
#include "scripted_workspace.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

class PipelinesApiTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_workspace = std::make_unique<ScriptedWorkspace>();
        m_id = rest().post("/api/2.0/pipelines", object("{'name': '[dev] a'}"))->value("pipeline_id").toString();
        m_path = "/api/2.0/pipelines/" + m_id;
    }

    void cleanup() { m_workspace.reset(); }

    void namesAreCheckedAndFiltered()
    {
        QVERIFY(!rest().post("/api/2.0/pipelines", object("{'name': '[dev] a'}")));
        QCOMPARE(rest().post("/api/2.0/pipelines", {{"name", QString(256, 'n')}}).error().message,
                 "Name cannot be longer than 255 characters.");
        QVERIFY(rest().post("/api/2.0/pipelines", object("{'name': 'd a'}")));
        const QJsonArray found =
            rest().get("/api/2.0/pipelines", {{"filter", "name LIKE '[dev] %'"}})->value("statuses").toArray();
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0]["pipeline_id"].toString(), m_id);
        QCOMPARE(rest().get("/api/2.0/pipelines/absent").error().kind, Error::Kind::NotFound);
    }

    void eventsAreFilteredAndPaged()
    {
        const QString update = rest().post(m_path + "/updates")->value("update_id").toString();
        QTRY_COMPARE(m_workspace->compute.held.size(), 1);
        for (const char *level : {"WARN", "ERROR", "INFO", "WARN"})
            m_workspace->compute.held.first()->pipelineLogged({{"level", QString::fromLatin1(level)}});

        QCOMPARE(levels({{"filter", "level in ('WARN', 'ERROR')"}}), "WARN ERROR WARN");
        QCOMPARE(levels({{"filter", "level='ERROR' AND update_id = '" + update + '\''}}), "ERROR");
        QCOMPARE(levels({{"order_by", "timestamp asc"}}), "INFO INFO WARN ERROR INFO WARN");
        QCOMPARE(levels({{"filter", "timestamp > '2021-07-22T06:37:33.083Z' and level = 'WARN'"}}), "WARN WARN");
        QCOMPARE(levels({{"filter", "timestamp <= '2021-07-22T06:37:33.083Z'"}}), "");
        for (const char *filter : {"level=\"ERROR\"", "level='INFO' AND", "colour='red'", "timestamp > 'noon'"})
            QVERIFY(levels({{"filter", QString::fromLatin1(filter)}}).startsWith("Invalid filter expression"));
        QVERIFY(levels({{"filter", "level='INFO'"}, {"page_token", "x"}}).contains("mutually exclusive"));
    }

    void stoppingTheUpdateFailsItsTask()
    {
        const qint64 run =
            m_workspace->start("{'tasks': [{'task_key': 't', 'pipeline_task': {'pipeline_id': '" + m_id + "'}}]}");
        QTRY_COMPARE(m_workspace->compute.held.size(), 1);
        QVERIFY(!rest().post(m_path + "/updates"));
        QCOMPARE(rest().get(m_path)->value("state").toString(), "RUNNING");
        QVERIFY(rest().post(m_path + "/stop"));
        const TaskRecord task = m_workspace->ended(run).tasks["t"];

        QCOMPARE(task.state, State::Failed);
        QCOMPARE(rest().get(m_path)->value("latest_updates")[0]["state"].toString(), "CANCELED");
        QVERIFY(m_workspace->compute.held.isEmpty());
        QVERIFY(rest().post(m_path + "/stop"));
    }

    void aDbtLinkNeedsItsOwnSignature()
    {
        const qint64 run = m_workspace->start(
            "{'tasks': [{'task_key': 't', 'existing_cluster_id': 'any', 'dbt_task': {'commands': ['dbt run']}}]}");
        QTRY_COMPARE(m_workspace->compute.held.size(), 1);
        m_workspace->compute.held.first()->dbtNodeChanged(object("{'unique_id': 'model.p.a', 'status': 'running'}"));
        QCOMPARE(m_workspace->now(run).tasks["t"].dbt.value_or(DbtResult()).nodes.value(0).status, "running");
        const qint64 taskRun = m_workspace->jobs.run(run)->value("tasks")[0]["run_id"].toInteger();
        m_workspace->folder.write(QString("lasting/data/dbt/%1/logs/dbt.log").arg(taskRun), "the log");
        m_workspace->compute.releaseOne();
        QString link = m_workspace->jobs.output(taskRun)->value("dbt_output")["artifacts_link"].toString();

        QCOMPARE(m_workspace->now(run).tasks["t"].dbt.value_or(DbtResult()).log, "the log");
        QCOMPARE(rest().downloadSignedLink(QUrl(link.replace("expires=", "expires=9")), {}, 10'000).error().kind,
                 Error::Kind::Unauthorized);
    }

private:
    RestClient &rest() { return m_workspace->rest; }

    /// Of all pages, or the refusal.
    QString levels(TextMap query)
    {
        QStringList found;
        while (!query.isEmpty()) {
            query.insert("max_results", "2");
            const JsonResult page = rest().get(m_path + "/events", query);
            if (!page)
                return page.error().message;
            for (const QJsonValue event : page->value("events").toArray())
                found.append(event["level"].toString());
            const QString token = page->value("next_page_token").toString();
            query = token.isEmpty() ? TextMap() : TextMap{{"page_token", token}};
        }
        return found.join(' ');
    }

    std::unique_ptr<ScriptedWorkspace> m_workspace;
    QString m_id;
    QString m_path;
};

FLOWBENCH_TEST(PipelinesApiTest)
#include "pipelines_api_test.moc"
