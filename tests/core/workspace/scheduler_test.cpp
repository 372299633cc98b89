#include "scripted_workspace.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

namespace {

QString job(const QStringList &tasks, const QString &more = {})
{
    return "{'tasks': [" + tasks.join(',') + ']' + (more.isEmpty() ? more : ", " + more) + '}';
}

QString loop(const QString &inputs, int concurrency, const QString &body)
{
    return "{'task_key': 'loop', 'for_each_task': {'inputs': '" + QString(inputs).replace('\'', "\\'")
           + "', 'concurrency': " + QString::number(concurrency) + ", 'task': " + body + "}}";
}

QString call(qint64 jobId, const QString &key = "call")
{
    return "{'task_key': '" + key + "', 'run_job_task': {'job_id': " + QString::number(jobId) + "}}";
}

} // namespace

class SchedulerTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_workspace = std::make_unique<ScriptedWorkspace>(); }
    void cleanup() { m_workspace.reset(); }

    void aRepairUsesTheJobAsItIsNowAndNeedsTheLatestRepairsId()
    {
        const QStringList others{task("b", {}, after("a")),
                                 task("handler", {}, after("a") + ", 'run_if': 'AT_LEAST_ONE_FAILED'")};
        const qint64 jobId = m_workspace->create(
            job(others + QStringList{task("a", "'do': 'fail'", "'disable_auto_optimization': true")}));
        const qint64 run = *m_workspace->jobs.runNow(jobId, {});
        QCOMPARE(m_workspace->ended(run).tasks["b"].state, State::UpstreamFailed);
        const auto repair = [&](const QString &fields) {
            return m_workspace->rest.post("/api/2.2/jobs/runs/repair",
                                          object("{'run_id': " + QString::number(run) + ", " + fields + '}'));
        };
        QVERIFY(repair("'rerun_all_failed_tasks': true, 'rerun_tasks': ['a']").error().message.contains("Exactly one"));

        QVERIFY(m_workspace->jobs.resetJob(jobId, object(job(others + QStringList{task("a")}))));
        const qint64 first = repair("'rerun_all_failed_tasks': true")->value("repair_id").toInteger();
        QCOMPARE(m_workspace->ended(run).result, State::Success);
        QCOMPARE(compute().started, (QStringList{"a", "handler", "a", "b"}));

        QVERIFY(repair("'rerun_tasks': ['a']").error().message.contains("The latest repair ID needs to be provided"));
        QVERIFY(repair("'rerun_tasks': ['a'], 'rerun_dependent_tasks': true, 'latest_repair_id': "
                       + QString::number(first)));
        QCOMPARE(m_workspace->ended(run).tasks["handler"].state, State::Excluded);
        const QJsonValue history =
            m_workspace->rest
                .get("/api/2.2/jobs/runs/get", {{"run_id", QString::number(run)}, {"include_history", "true"}})
                ->value("repair_history");
        QCOMPARE(history.toArray().size(), 3);
        QCOMPARE(history[0]["type"], "ORIGINAL");
        QCOMPARE(history[1]["id"].toInteger(), first);
        QCOMPARE(history[1]["task_run_ids"].toArray().size(), 2);
    }

    void branchesRunTogetherAndAJoinWaitsForBoth()
    {
        const qint64 run = m_workspace->start(job({task("a", "'do': 'hold'"), task("b", "'do': 'hold'"),
                                                   task("join", {},
                                                        "'run_if': 'AT_LEAST_ONE_SUCCESS', 'depends_on': "
                                                        "[{'task_key': 'a'}, {'task_key': 'b'}]")}));
        QTRY_COMPARE(compute().held.size(), 2);
        compute().releaseOne();
        const RunRecord halfway = m_workspace->now(run);
        QCOMPARE(halfway.tasks["b"].state, State::Running);
        QCOMPARE(halfway.tasks["b"].logs, "did hold");
        QCOMPARE(halfway.tasks["join"].state, State::Waiting);
        compute().releaseOne();
        QCOMPARE(m_workspace->ended(run).result, State::Success);
        QCOMPARE(compute().started, QStringList({"a", "b", "join"}));
    }

    void aLoopKeepsItsConcurrencyAndInputOrder()
    {
        const qint64 run = m_workspace->start(
            job({loop("['hold', 'hold', 'fail', 'last']", 2, task("body", "'do': '{{input}}'", "'max_retries': 1"))}));
        QTRY_COMPARE(compute().held.size(), 2);
        const TaskRecord halfway = m_workspace->now(run).tasks["loop"];
        QCOMPARE(compute().started.size(), 2);
        QCOMPARE(halfway.stats->active, 2);
        QCOMPARE(halfway.iterations[3].input.value_or(""), "\"last\"");
        compute().releaseOne();
        compute().releaseOne();

        const TaskRecord ended = m_workspace->ended(run).tasks["loop"];
        QCOMPARE(ended.state, State::Failed);
        QCOMPARE(ended.iterations.size(), 4);
        QCOMPARE(ended.iterations[2].attempts.size(), 2);
        QCOMPARE(ended.iterations[3].output.value_or(""), "last");
        QCOMPARE(ended.stats->failed, 1);
    }

    void anIterationCannotSetTaskValues()
    {
        const RunRecord record = finished(job({loop("[1]", 1, task("body", "'value': '1'"))}));
        QVERIFY(record.tasks["loop"].iterations[0].error->message.contains("not supported for iterations"));
    }

    void anOversizedTaskValueIsRefused()
    {
        const RunRecord record = finished(job({task("a", "'value': '" + QString(48 * 1024 + 1, '1') + '\'')}));
        QVERIFY(record.tasks["a"].error->message.contains("the limit is 49152"));
    }

    void aMissingValueFailsTheTaskWithoutRunningOrRetrying()
    {
        const RunRecord record =
            finished(job({task("a"), task("b", "'do': '{{tasks.a.values.v}}'", after("a") + ", 'max_retries': -1")}));
        QCOMPARE(record.result, State::Failed);
        QCOMPARE(record.tasks["b"].error->message,
                 "Failed to resolve references: Task value referenced by 'tasks.a.values.v' was not found.");
        QCOMPARE(compute().started, QStringList{"a"});
    }

    void parameterDefaultsResolveAndBeatTheTasks()
    {
        const QString parameters = "'name': 'Orders', 'parameters': [{'name': 'do', 'default': '{{job.name}}'},"
                                   "{'name': 'who', 'default': '{{task.name}}'}]";
        const RunRecord record = finished(job({task("a", "'do': 'fail'")}, parameters));
        QCOMPARE(record.parameters["do"], "Orders");
        QCOMPARE(record.tasks["a"].parameters, json("{'do': 'Orders', 'who': 'a'}"));
    }

    void aRetryWaitsForItsInterval()
    {
        const qint64 run = m_workspace->start(
            job({task("a", "'do': 'fail'", "'max_retries': 1, 'min_retry_interval_millis': 3600000")}));
        QTRY_VERIFY(m_workspace->now(run).tasks["a"].message.contains("for the retry"));
        QCOMPARE(m_workspace->now(run).tasks["a"].attempts.size(), 1);
        QVERIFY(m_workspace->jobs.cancelRun(run));
        QCOMPARE(m_workspace->ended(run).result, State::Canceled);
        QCOMPARE(compute().started.size(), 1);
    }

    void aTimeoutEndsTheTaskButNotWhileItIsPrepared()
    {
        const QString limit = "'timeout_seconds': 1";
        const qint64 preparing = m_workspace->start(job({task("a", "'do': 'prepare'", limit)}, limit));
        const RunRecord hung = finished(job({task("b", "'do': 'hold'", limit)}));
        QCOMPARE(hung.tasks["b"].state, State::TimedOut);
        QCOMPARE(hung.tasks["b"].logs, "did hold");
        QCOMPARE(compute().held.size(), 1);
        compute().releaseOne();
        QCOMPARE(m_workspace->ended(preparing).result, State::Success);
    }

    void cancellingReachesLoopsAndChildJobs()
    {
        const qint64 child = m_workspace->create(job({loop("[1, 2]", 1, task("body", "'do': 'hold'"))}));
        const qint64 run =
            m_workspace->start(job({call(child), task("tidy", {}, after("call") + ", 'run_if': 'ALL_DONE'")}));
        QTRY_COMPARE(compute().held.size(), 1);
        QVERIFY(m_workspace->jobs.cancelRun(run));
        const RunRecord record = m_workspace->ended(run);
        QCOMPARE(record.result, State::Canceled);
        QCOMPARE(record.tasks["call"].child->result, State::Canceled);
        QVERIFY(record.tasks["call"].child->tasks["loop"].iterations[1].attempts.isEmpty());
        QVERIFY(record.tasks["tidy"].attempts.isEmpty());
        QVERIFY(compute().held.isEmpty());
    }

    void cancellingOneTaskLetsItsHandlerRun()
    {
        const qint64 run = m_workspace->start(job({task("a", "'do': 'hold'"), task("next", {}, after("a")),
                                                   task("handler", {}, after("a") + ", 'run_if': 'ALL_FAILED'")}));
        QTRY_COMPARE(compute().held.size(), 1);
        QVERIFY(m_workspace->jobs.cancelRun(m_workspace->jobs.run(run)->value("tasks")[0]["run_id"].toInteger()));
        const RunRecord record = m_workspace->ended(run);
        QCOMPARE(record.tasks["next"].state, State::UpstreamCanceled);
        QCOMPARE(record.tasks["handler"].state, State::Success);
        QCOMPARE(record.result, State::Failed);
    }

    void childRunsQueueAtTheirJobsLimit()
    {
        const qint64 child = m_workspace->create(job({task("a", "'do': 'hold'")}));
        const qint64 run = m_workspace->start(job({call(child, "one"), call(child, "two")}));
        QTRY_COMPARE(compute().held.size(), 1);
        QCOMPARE(m_workspace->now(run).tasks["two"].child->result, State::Pending);
        compute().releaseOne();
        QTRY_COMPARE(compute().held.size(), 1);
        compute().releaseOne();
        QCOMPARE(m_workspace->ended(run).result, State::Success);
    }

    void aChildThatRanNothingFailsItsCaller()
    {
        const qint64 child = m_workspace->create(job({task("a", {}, "'disabled': true")}));
        const RunRecord record = finished(job({call(child), call(42, "foreign")}));
        QCOMPARE(record.tasks["call"].state, State::Failed);
        QCOMPARE(record.tasks["call"].child->result, State::Skipped);
        QCOMPARE(record.tasks["call"].child->tasks["a"].state, State::Disabled);
        QVERIFY(record.tasks["foreign"].error->message.startsWith("Job 42 does not exist."));
    }

    void aChainOfAThousandArrivesWholeThroughItsPages()
    {
        QStringList tasks{task("t0")};
        for (int index = 1; index < 1000; ++index)
            tasks.append(task('t' + QString::number(index), {}, after('t' + QString::number(index - 1))));
        const RunRecord record = finished(job(tasks));
        QCOMPARE(record.tasks.size(), 1000);
        QCOMPARE(record.tasks["t999"].state, State::Success);
    }

private:
    ScriptedCompute &compute() { return m_workspace->compute; }
    RunRecord finished(const QString &settings) { return m_workspace->ended(m_workspace->start(settings)); }

    std::unique_ptr<ScriptedWorkspace> m_workspace;
};

FLOWBENCH_TEST(SchedulerTest)
#include "scheduler_test.moc"
