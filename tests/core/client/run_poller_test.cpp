#include "canned_workspace.h"
#include "core/run/client/jobs_client.h"
#include "core/run/client/notebook_model.h"
#include "core/run/client/run_links.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::test;
using Answer = CannedWorkspace::Answer;

namespace {

QString ended(const QString &result = "SUCCESS")
{
    return "'state': {'life_cycle_state': 'TERMINATED', 'result_state': '" + result + "'}";
}

QString going(const QString &state = "RUNNING")
{
    return "'state': {'life_cycle_state': '" + state + "'}";
}

QString entry(int id, const QString &state, const QString &kind = "'spark_python_task': {}")
{
    return QString("{'task_key': 't%1', 'run_id': %1, 'start_time': 5, %2, %3}").arg(id).arg(state, kind);
}

Answer run(const QString &state, const QStringList &tasks, const QString &more = "'job_id': 9")
{
    return {200, json('{' + state + ", 'tasks': [" + tasks.join(',') + "], " + more + '}')};
}

QJsonObject exported(const QString &commands)
{
    const QByteArray model = compactJson(json("{'language': 'python', 'commands': [" + commands + "]}"));
    const QString page = "<script>var __DATABRICKS_NOTEBOOK_MODEL = '"
                         + QString::fromLatin1(model.toPercentEncoding().toBase64()) + "';";
    return {{"views", QJsonArray{QJsonObject{{"type", "NOTEBOOK"}, {"content", page}}}}};
}

QString condition()
{
    return "'condition_task': {'left': '1', 'right': '1'}";
}

} // namespace

class RunPollerTest : public QObject {
    Q_OBJECT

private slots:
    void statesComeFirstAndThenThePreferredOutput()
    {
        QStringList outputs;
        QStringList tasks{entry(20, ended(), condition())};
        for (int id = 10; id < 17; ++id)
            tasks.append(entry(id, id == 14 ? ended("FAILED") : ended()));
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &query) -> Answer {
            outputs.append(query.queryItemValue("run_id"));
            return call == "get" ? run(ended(), tasks) : Answer{200, json("{'logs': 'text'}")};
        });
        RunPoller collector(workspace.rest(), 1, {.preferredTask = [] { return u"t16"_s; }});

        const RunRecord first = collector.collect().value_or(RunRecord());
        QCOMPARE(first.tasks["t15"].state, State::Success);
        QVERIFY(first.tasks["t15"].awaitsOutputs && !collector.isComplete());
        QCOMPARE(first.tasks["t16"].logs, "text");

        const RunRecord last = collectAll(collector).value_or(RunRecord());
        QVERIFY(!last.tasks["t15"].awaitsOutputs && last.tasks["t15"].logs == "text");
        QCOMPARE(outputs.join(' '), "1 16 14 10 11 12 13 15");
    }

    void anOutputThatCannotBeReadSpoilsTheRun()
    {
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &) -> Answer {
            return call == "get" ? run(ended(), {entry(2, ended())}) : Answer{400, json("{'message': 'Not now'}")};
        });
        QCOMPARE(workspace.collect(1).value_or(RunRecord()).machineFault,
                 "Task 't2': Its output could not be read. Not now");
    }

    void missingCellsSpoilItUnlessNothingRestsOnThem()
    {
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &) -> Answer {
            return call == "get" ? run(ended(), {entry(2, ended(), "'notebook_task': {}")})
                                 : Answer{200, json("{'notebook_output': {}, 'views': []}")};
        });
        QVERIFY(workspace.collect(1).value_or(RunRecord()).machineFault.contains("cells"));

        RunPoller collector(workspace.rest(), 1, {.needsCells = false});
        const RunRecord record = collectAll(collector).value_or(RunRecord());
        QVERIFY(record.machineFault.isEmpty() && record.notices.value(0).message.contains("cells"));
    }

    void aLoopWithoutItsIterationsSpoilsTheRun()
    {
        const QString loop = "'for_each_task': {'stats': {'task_run_stats': {'total_iterations': 2}}}";
        CannedWorkspace workspace(
            [&](const QString &, const QUrlQuery &) { return run(ended(), {entry(2, ended(), loop)}); });
        QVERIFY(workspace.collect(1).value_or(RunRecord()).machineFault.contains("iterations"));
    }

    void anUnknownStateEndsAndIsNoSuccess_data()
    {
        QTest::addColumn<QString>("ofRun");
        QTest::addColumn<QString>("ofTask");
        QTest::newRow("result of a task") << ended() << ended("NEW");
        QTest::newRow("task that never ends") << ended() << going("NEW");
        QTest::newRow("run that has an end") << going("NEW") + ", 'end_time': 9" << ended();
        QTest::newRow("run that claims success")
            << "'state': {'life_cycle_state': 'NEW', 'result_state': 'SUCCESS'}" << ended();
    }

    void anUnknownStateEndsAndIsNoSuccess()
    {
        QFETCH(QString, ofRun);
        QFETCH(QString, ofTask);
        CannedWorkspace workspace(
            [&](const QString &, const QUrlQuery &) { return run(ofRun, {entry(2, ofTask, condition())}); });
        const RunRecord record = workspace.collect(1).value_or(RunRecord());
        QCOMPARE(record.result, State::Unknown);
        QVERIFY((record.message + record.tasks["t2"].message).contains("NEW"));
    }

    void pagesThatShiftLoseNoTask()
    {
        int readings = 0;
        CannedWorkspace workspace([&](const QString &, const QUrlQuery &query) -> Answer {
            if (!query.hasQueryItem("page_token")) {
                ++readings;
                return run(ended(), {entry(2, ended(), condition())}, "'next_page_token': 'a'");
            }
            return readings == 1 ? Answer{400, {}} : run(ended(), {entry(readings == 2 ? 2 : 3, ended(), condition())});
        });
        const RunRecord record = workspace.collect(1).value_or(RunRecord());
        QCOMPARE(record.tasks.keys(), QStringList({"t2", "t3"}));
        QCOMPARE(record.tasks["t2"].attempts.size(), 1);
    }

    void aPageTokenThatLoopsIsAnError()
    {
        CannedWorkspace workspace(
            [](const QString &, const QUrlQuery &) { return run(ended(), {}, "'next_page_token': 'a'"); });
        const JsonResult whole = JobsClient(workspace.rest()).run(1);
        QVERIFY(!whole && whole.error().message.contains("do not end"));
    }

    void aChildShowsWhileItRuns()
    {
        bool wasSeen = false;
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &query) -> Answer {
            const QString state = wasSeen ? ended() : going();
            if (call == "list")
                return {200, json("{'runs': [{'run_id': 8}, {'run_id': 3, 'trigger_info': {'run_id': 2}}]}")};
            if (call != "get")
                return {400, {}};
            return query.queryItemValue("run_id") == "1"
                       ? run(state, {entry(2, state, "'run_job_task': {'job_id': 5}")})
                       : run(state, {entry(4, state, condition())}, "'job_id': 5");
        });
        RunPoller collector(workspace.rest(), 1, {.jobKeys = {{5, "inner"}}});
        const RunRecord record = collectAll(collector, [&](const RunRecord &live) {
                                     wasSeen |= live.tasks["t2"].child != nullptr;
                                 }).value_or(RunRecord());
        const std::shared_ptr<const RunRecord> child = record.tasks["t2"].child;
        QVERIFY(child && child->passed && child->job == "inner" && child->runId == 3);
        QCOMPARE(child->tasks["t4"].state, State::Success);
    }

    void readsTheCellsThatRan()
    {
        const QJsonObject answer = exported(
            "{'position': 4, 'command': 'never', 'errorSummary': 'Command skipped'},"
            "{'position': 3, 'command': 'boom', 'errorSummary': 'ValueError: no', 'error': 'trace'},"
            "{'position': 2.5, 'command': '%sql\\nselect 1', 'results': {'type': 'table', 'data': [[1], [null]],"
            " 'schema': [{'name': 'n', 'type': '\\\"integer\\\"'}]}},"
            "{'position': 2, 'command': 'print(1)', 'results': {'type': 'listResults', 'data': [{'type': 'ansi', "
            "'data': 'ü+1\\n'}, {'type': 'ansi', 'name': 'stderr', 'data': 'e'}, {'type': 'raw', 'data': 'bye'}]}}");
        const QList<Cell> cells = readExportedCells(answer, "bye").value_or(QList<Cell>());
        QCOMPARE(cells.size(), 3);
        QCOMPARE(cells[0].printed, "ü+1\ne");
        QVERIFY(cells[1].language == "sql" && cells[1].source == "select 1");
        QVERIFY((cells[1].tables.value(0) == RowSet{{"n"}, {"integer"}, {{"1"}, {std::nullopt}}}));
        QVERIFY((cells[2].error == TaskError{"ValueError", "no", "trace"}));
    }

    void readsEveryFormOfRunPage()
    {
        const QUrl host("https://w.example");
        for (const char *text :
             {"12", " 12 ", "https://w.example/?o=3#job/4/run/12", "https://W.example:443#job/4/run/12/",
              "https://w.example/jobs/4/runs/12?o=3", "w.example/jobs/4/runs/12/tasks",
              "https://w.example/#/job/4/run/12", "https://w.example/jobs/runs/12"})
            QVERIFY2(runIdIn(QString::fromUtf8(text), host).value_or(0) == 12, text);
        for (const char *text : {"", "0", "-1", "99999999999999999999", "https://w.example/jobs/4", "12x",
                                 "https://w.example.other.example/jobs/4/runs/12", "http://w.example/jobs/4/runs/12",
                                 "https://w.example@other.example/jobs/4/runs/12"})
            QVERIFY2(!runIdIn(QString::fromUtf8(text), host), text);
    }

    void linksOnlyToTheWorkspace()
    {
        const QUrl host("https://w.example");
        QCOMPARE(runPageOn(host, "https://w.example/jobs/4/runs/12", 4, 12), "https://w.example/jobs/4/runs/12");
        QCOMPARE(runPageOn(host, "https://other.example/?o=3#x", 4, 12), "https://w.example/?o=3#job/4/run/12");
        QCOMPARE(runPageOn(host, "file:///etc/hosts", 4, 12), "https://w.example/#job/4/run/12");
    }
};

FLOWBENCH_TEST(RunPollerTest)
#include "run_poller_test.moc"
