#include "canned_workspace.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

/// Against the answers that Databricks gives. The task ran from 100 to 200.
class PipelineFollowerTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheUpdateByTimeAndCause()
    {
        const RunRecord record = collect("SUCCESS", {update("next", 200), update("manual", 150, "API_CALL"),
                                                     update("own", 110), update("before", 99)});
        const PipelineUpdate found = record.tasks["t"].pipeline.value_or(PipelineUpdate());

        QCOMPARE(found.id, "own");
        QCOMPARE(found.events.size(), 3);
        QCOMPARE(found.datasets["a"].rows, 5);
        QVERIFY(!record.tasks["t"].error);
        QCOMPARE(messagesOf(record.notices), QStringList());
    }

    void warnsWhenTwoFitOrNone()
    {
        QVERIFY(collect("SUCCESS", {update("own", 120), update("other", 110)})
                    .notices.value(0)
                    .message.contains("2 updates"));
        const RunRecord none = collect("SUCCESS", {update("before", 99)});
        QVERIFY(!none.tasks["t"].pipeline);
        QVERIFY(none.machineFault.contains("No update"));
    }

    void aFailedTaskGetsTheErrorOfItsUpdate()
    {
        const TaskError error = collect("FAILED", {update("own", 110)}).tasks["t"].error.value_or(TaskError());

        QCOMPARE(error.type, "AnalysisException");
        QCOMPARE(error.message, "no column");
    }

private:
    static QString update(const QString &id, int created, const QString &cause = "JOB_TASK")
    {
        return QString("{'update_id': '%1', 'creation_time': %2, 'cause': '%3', 'state': 'COMPLETED'}")
            .arg(id)
            .arg(created)
            .arg(cause);
    }

    static QString progress(const QString &updateId, int rows)
    {
        return QString("{'event_type': 'flow_progress', 'origin': {'update_id': '%1', 'flow_name': 'a'}, "
                       "'details': {'flow_progress': {'metrics': {'num_output_rows': %2}}}}")
            .arg(updateId)
            .arg(rows);
    }

    static RunRecord collect(const QString &result, const QStringList &updates)
    {
        const QString ended = "'state': {'life_cycle_state': 'TERMINATED', 'result_state': '" + result + "'}";
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &query) -> CannedWorkspace::Answer {
            const int page = query.queryItemValue("page_token").toInt();
            if (page > 0 && query.hasQueryItem("filter"))
                return {400, json("{'message': 'page_token stands alone'}")};
            if (call == "updates" && page < updates.size())
                return {200,
                        json(QString("{'updates': [%1], 'next_page_token': '%2'}").arg(updates[page]).arg(page + 1))};
            if (call == "events" && page == 0)
                return {200, json("{'events': [" + progress("own", 2) + ',' + progress("manual", 9)
                                  + "], 'next_page_token': '1'}")};
            if (call == "events")
                return {200, json("{'events': [" + progress("own", 3)
                                  + ", {'level': 'ERROR', 'origin': {'update_id': 'own'}, 'error': {'exceptions': "
                                    "[{'class_name': 'org.spark.AnalysisException', 'message': 'no column'}]}}]}")};
            if (call == "get-output")
                return {200, json("{'error': 'Please refer to the logs for this pipeline in the pipelines page.'}")};
            return {200,
                    json('{' + ended + ", 'tasks': [{'task_key': 't', 'run_id': 2, 'start_time': 100, 'end_time': 200, "
                         + ended + ", 'pipeline_task': {'pipeline_id': 'p'}}]}")};
        });
        return workspace.collect(1).value_or(RunRecord());
    }
};

FLOWBENCH_TEST(PipelineFollowerTest)
#include "pipeline_follower_test.moc"
