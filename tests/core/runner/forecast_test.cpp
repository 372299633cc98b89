#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/values.h"
#include "core/run/runner/runner.h"
#include "support/test_home.h"
#include "support/test_registry.h"

#include <QTest>
#include <rapidcheck.h>

using namespace flowbench;

namespace {

int below(qsizetype limit)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, int(limit)));
}

bool oneIn(int cases)
{
    return below(cases) == cases - 1;
}

/// A random job of notebooks and conditions, and a random scenario for it.
struct Draw {
    QJsonArray tasks;
    QStringList conditions;
    Scenario scenario = Scenario::forJob("j");

    Draw()
    {
        for (const int count = 3 + below(6); tasks.size() < count;)
            addTask("t" + QString::number(tasks.size()));
        scenario.set({"params", "p"}, yaml::Node::scalar(oneIn(2) ? "1" : "0"));
        if (oneIn(4))
            scenario.set({"only"}, listNode({QString(below(2), '+') + "t" + QString::number(below(tasks.size()))
                                             + QString(below(2), '+')}));
    }

    void addTask(const QString &key)
    {
        QJsonArray dependencies;
        for (const auto &earlier : tasks) {
            QJsonObject dependency{{"task_key", earlier.toObject().value("task_key")}};
            if (conditions.contains(dependency["task_key"].toString()))
                dependency["outcome"] = plainText(oneIn(2));
            if (oneIn(3))
                dependencies.append(dependency);
        }
        QJsonObject task{{"task_key", key}, {"depends_on", dependencies}};
        if (!dependencies.isEmpty() && oneIn(2))
            task["run_if"] = runIfNames()[below(runIfNames().size())];
        if (oneIn(4)) {
            conditions.append(key);
            task["condition_task"] = QJsonObject{
                {"op", "GREATER_THAN"}, {"left", oneIn(4) ? "{{job.run_id}}" : "{{job.parameters.p}}"}, {"right", "0"}};
            if (oneIn(3))
                scenario.set({"force_conditions", key}, nodeFor(oneIn(2)));
        } else {
            task["notebook_task"] = QJsonObject{{"notebook_path", "n.py"}};
            task["max_retries"] = below(2);
            if (oneIn(3))
                scenario.set({"stubs", key, "fail_attempts"}, typedNode(oneIn(2) ? u"all"_s : u"1"_s));
        }
        if (oneIn(10))
            scenario.set({"disable"}, listNode(textsOf(scenario.at({"disable"})) << key));
        tasks.append(task);
    }
};

QList<State> statesThatFit(Forecast::Kind kind)
{
    using Kind = Forecast::Kind;
    const QMap<Kind, QList<State>> states{
        {Kind::Run, {State::Success}},
        {Kind::Fail, {State::Failed}},
        {Kind::Disabled, {State::Disabled}},
        {Kind::NotSelected, {State::Disabled}},
        {Kind::Excluded, {State::Excluded}},
        {Kind::UpstreamFailed, {State::UpstreamFailed}},
        {Kind::Depends, {State::Success, State::Failed, State::Excluded, State::UpstreamFailed}}};
    return states[kind];
}

} // namespace

class ForecastTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithARealRun()
    {
        const test::TestHome home;
        const test::TempFolder folder({{"n.py", "# Databricks notebook source\n"}});
        QSet<QString> seen;
        qputenv("RC_PARAMS", qEnvironmentVariable("RC_PARAMS", "seed=1 max_success=120").toUtf8());
        QVERIFY(rc::check([&] {
            const Draw draw;
            const QJsonObject job{{"tasks", draw.tasks},
                                  {"parameters", QJsonArray{QJsonObject{{"name", "p"}, {"default", "0"}}}}};
            folder.write("databricks.yml", "bundle: {name: b}\nresources: {jobs: {j: " + compactJson(job) + "}}");
            const Bundle bundle = loadBundle({folder.path()});
            const JobCopy copy = makeCopy(bundle, draw.scenario);
            RC_PRE(!hasErrors(copy.diagnostics()));
            const Result<RunRecord> record = runScenario(bundle, draw.scenario, {}, {});
            RC_LOG() << compactJson(job).toStdString() << '\n' << jsonText(draw.scenario.own).toStdString() << '\n';
            RC_ASSERT(record.has_value());
            for (const auto &[key, task] : record->tasks.asKeyValueRange()) {
                const Forecast forecast = copy.forecasts[key];
                seen.insert(forecastName(forecast.kind));
                RC_LOG() << QStringList{key, forecastName(forecast.kind), stateName(task.state)}.join(' ').toStdString()
                         << '\n';
                RC_ASSERT(statesThatFit(forecast.kind).contains(task.state));
                if (forecast.outcome && task.outcome)
                    RC_ASSERT(*forecast.outcome == *task.outcome);
            }
        }));
        QCOMPARE(seen,
                 QSet<QString>({"run", "fail", "disabled", "not_selected", "excluded", "upstream_failed", "depends"}));
    }
};

FLOWBENCH_TEST(ForecastTest)
#include "forecast_test.moc"
