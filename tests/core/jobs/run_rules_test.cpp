#include "core/model/jobs/forecast.h"
#include "core/model/jobs/parameters.h"
#include "core/model/jobs/run_rules.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::object;

class RunRulesTest : public QObject {
    Q_OBJECT

private slots:
    void runIf_data()
    {
        QTest::addColumn<QString>("upstream");
        QTest::addColumn<QString>("results");
        // Upstream: Success, Failed, Timed out, Cancelled, eXcluded, Disabled, and a condition with an Unmet outcome.
        // Results follow runIfNames().
        const QList<std::pair<const char *, const char *>> rows{
            {"SS", "run run run run EX EX"}, {"SF", "UF run UF run run EX"},  {"FF", "UF UF UF run run run"},
            {"XX", "EX EX EX EX EX EX"},     {"SX", "run run run run EX EX"}, {"FX", "UF run UF run run EX"},
            {"DD", "DI DI DI run DI DI"},    {"SD", "DI run run run EX DI"},  {"FD", "DI UF UF run run DI"},
            {"XD", "DI run run run EX DI"},  {"T", "UF UF UF run run run"},   {"C", "UC UC UC run run run"},
            {"CF", "UF UF UF run run run"},  {"U", "EX EX EX EX EX EX"},      {"SU", "EX run run run EX EX"},
            {"XU", "EX EX EX EX EX EX"},     {"FU", "UF UF UF run run EX"}};
        for (const auto &[upstream, results] : rows)
            QTest::newRow(upstream) << QString::fromLatin1(upstream) << QString::fromLatin1(results);
    }

    void runIf()
    {
        QFETCH(QString, upstream);
        QFETCH(QString, results);
        QStringList actual;
        for (const QString &rule : runIfNames())
            actual.append(resultBelow(upstream, rule));
        QCOMPARE(actual.join(' '), results);
    }

    void disablingSpreadsUntilATaskCanDoWithout()
    {
        const Job job(object("{'tasks': [{'task_key': 'a', 'disabled': true},"
                             "{'task_key': 'b', 'depends_on': [{'task_key': 'a'}]},"
                             "{'task_key': 'c', 'depends_on': [{'task_key': 'b'}]},"
                             "{'task_key': 'tidy', 'run_if': 'ALL_DONE', 'depends_on': [{'task_key': 'c'}]},"
                             "{'task_key': 'last', 'depends_on': [{'task_key': 'tidy'}]}]}"));
        QCOMPARE(disabledTasks(job), TextMap({{"a", "a"}, {"b", "a"}, {"c", "a"}}));
    }

    void onlyLeavesFailAJob()
    {
        const Job job(object("{'tasks': [{'task_key': 'a'}, {'task_key': 'b', 'depends_on': [{'task_key': 'a'}]}]}"));
        const auto result = [&](State a, State b) {
            return jobResult(job, [&](const QString &key) { return key == "a" ? a : b; });
        };
        QCOMPARE(result(State::Success, State::Excluded), State::Success);
        QCOMPARE(result(State::Failed, State::Success), State::SuccessWithFailures);
        QCOMPARE(result(State::Failed, State::Disabled), State::SuccessWithFailures);
        QCOMPARE(result(State::Failed, State::UpstreamFailed), State::Failed);
        QCOMPARE(result(State::Success, State::TimedOut), State::Failed);
        QCOMPARE(result(State::Disabled, State::Disabled), State::Skipped);
    }

    void equalityComparesTextAndOrderingNumbers()
    {
        const auto holds = [](const QString &left, const QString &op, const QString &right) {
            const Result<bool> outcome = evaluateCondition({{"left", left}, {"op", op}, {"right", right}});
            return outcome ? plainText(*outcome) : outcome.error().message;
        };
        QCOMPARE(holds("12.0", "EQUAL_TO", "12"), "false");
        QCOMPARE(holds("12.0", "NOT_EQUAL", "12"), "true");
        QCOMPARE(holds("12.0", "GREATER_THAN_OR_EQUAL", "12"), "true");
        QCOMPARE(holds("12.0", "GREATER_THAN", "12"), "false");
        QCOMPARE(holds("9", "LESS_THAN", "10"), "true");
        QCOMPARE(holds("11", "LESS_THAN_OR_EQUAL", "10"), "false");
        QVERIFY(holds("ten", "LESS_THAN", "11").contains("'ten' is not one"));
        QVERIFY(holds("nan", "LESS_THAN", "11").contains("'nan' is not one"));
    }

    void retries()
    {
        const auto attempts = [](const QString &settings, State state) {
            const Task task = Task::fromSettings(object("{'notebook_task': {}, " + settings + '}'));
            int count = 1;
            while (count < 9 && shouldRetry(task, state, count))
                ++count;
            return count;
        };
        QCOMPARE(attempts("'max_retries': 2", State::Failed), 3);
        QCOMPARE(attempts("'max_retries': -1", State::Failed), 9);
        QCOMPARE(attempts("'max_retries': 2", State::TimedOut), 1);
        QCOMPARE(attempts("'max_retries': 2, 'retry_on_timeout': true", State::TimedOut), 3);
        QCOMPARE(attempts("'max_retries': 2", State::Canceled), 1);
        QCOMPARE(attempts("'max_retries': 0", State::Failed), 2);
        QCOMPARE(attempts("'disable_auto_optimization': true", State::Failed), 1);
        QCOMPARE(attempts("'existing_cluster_id': 'any'", State::Failed), 1);
    }

    void jobParametersReachOnlyNamedParameters()
    {
        const auto received = [](const QString &settings) {
            Task task = Task::fromSettings(object(settings));
            task.settings = pushDownJobParameters(task, {{"day", "job"}});
            return ownParameters(task.kind, task.kindSettings());
        };
        QCOMPARE(received("{'notebook_task': {'base_parameters': {'day': 'task', 'n': '1'}}}"),
                 test::json("{'day': 'job', 'n': '1'}"));
        QCOMPARE(received("{'python_wheel_task': {}}"), test::json("{'day': 'job'}"));
        QCOMPARE(received("{'python_wheel_task': {'parameters': ['a']}}"), test::json("['a']"));
        QCOMPARE(received("{'spark_python_task': {}}"), test::json("[]"));
    }

    void forecastFollowsKnownConditions()
    {
        const Job job(
            object("{'tasks': [{'task_key': 'known', 'condition_task': {'op': 'EQUAL_TO', 'left': 'a', 'right': 'a'}},"
                   "{'task_key': 'open', 'condition_task': {'op': 'EQUAL_TO', 'left': '{{job.id}}', 'right': 'a'}},"
                   "{'task_key': 'yes', 'depends_on': [{'task_key': 'known', 'outcome': 'true'}]},"
                   "{'task_key': 'no', 'depends_on': [{'task_key': 'known', 'outcome': 'false'}]},"
                   "{'task_key': 'below_no', 'depends_on': [{'task_key': 'no'}]},"
                   "{'task_key': 'maybe', 'depends_on': [{'task_key': 'open', 'outcome': 'false'}]},"
                   "{'task_key': 'handler', 'run_if': 'ALL_FAILED', 'depends_on': [{'task_key': 'yes'}]},"
                   "{'task_key': 'off', 'disabled': true}]}"));
        const QHash<QString, Forecast> expected = forecast(job);
        QCOMPARE(expected["yes"].kind, Forecast::Kind::Run);
        QCOMPARE(expected["no"].reason, "The condition 'known' takes its other branch.");
        QCOMPARE(expected["below_no"].kind, Forecast::Kind::Excluded);
        QCOMPARE(expected["maybe"].kind, Forecast::Kind::Depends);
        QCOMPARE(expected["handler"].reason, "Runs only after a failure.");
        QCOMPARE(expected["off"].kind, Forecast::Kind::Disabled);
    }

private:
    static QString resultBelow(const QString &upstream, const QString &rule)
    {
        QJsonArray tasks;
        QJsonArray edges;
        for (const QChar letter : upstream) {
            const QString key = letter + QString::number(tasks.size());
            tasks.append(QJsonObject{{"task_key", key}, {"disabled", letter == 'D'}});
            edges.append(letter == 'U' ? QJsonObject{{"task_key", key}, {"outcome", "true"}}
                                       : QJsonObject{{"task_key", key}});
        }
        tasks.append(QJsonObject{{"task_key", "below"}, {"run_if", rule}, {"depends_on", edges}});
        const Job job(QJsonObject{{"tasks", tasks}});
        if (disabledTasks(job).contains("below"))
            return "DI";
        const QMap<QChar, TaskEnding> endings{
            {'S', {State::Success}},  {'F', {State::Failed}},   {'T', {State::TimedOut}},      {'C', {State::Canceled}},
            {'X', {State::Excluded}}, {'D', {State::Disabled}}, {'U', {State::Success, false}}};
        const std::optional<Skip> skip =
            reasonToSkip(*job.taskForKey("below"), [&](const QString &key) { return endings[key[0]]; });
        const QMap<State, QString> names{
            {State::Excluded, "EX"}, {State::UpstreamFailed, "UF"}, {State::UpstreamCanceled, "UC"}};
        return skip ? names[skip->state] : QString("run");
    }
};

FLOWBENCH_TEST(RunRulesTest)
#include "run_rules_test.moc"
