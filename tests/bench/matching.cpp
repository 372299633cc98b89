#include "core/model/scenario/lineage_check.h"
#include "core/results/lineage/lineage_log.h"
#include "support/json_text.h"
#include "support/test_registry.h"
#include "timing.h"

#include <QElapsedTimer>
#include <QTest>

using namespace flowbench;

class Matching : public QObject {
    Q_OBJECT

private slots:
    /// The START and COMPLETE of 5,000 iterations, each against a template of its own, and then their run ids.
    void tenThousandEvents()
    {
        const auto attemptOf = [](TaskRecord task) {
            task.state = State::Success;
            task.startedMs = 1;
            task.attempts = {{.whole = std::make_shared<const TaskRecord>(task)}};
            return task;
        };
        const QJsonArray statements =
            test::json(
                "[{'outputs': [{'name': 'main.s.t', 'rowCount': 1, 'fields': [{'name': 'id', 'type': 'int'}]}]}]")
                .toArray();
        const QString wanted =
            "{'eventTime': '{{ is_datetime(result) }}', 'job': {'name': 'j.loop.body'}, "
            "'run': {'runId': '{{ is_uuid(result) }}', 'facets': {'flowbench_run': {'index': %1}}}%2}";
        TaskRecord loop{.runId = 2, .bodyKey = "body"};
        QJsonArray starts;
        QJsonArray ends;
        for (int index = 0; index < 5000; ++index) {
            loop.iterations.append(attemptOf({.data = {.statements = statements}, .runId = 3 + index}));
            starts.append(test::json(wanted.arg(index).arg("")));
            ends.append(test::json(wanted.arg(index).arg(
                ", 'outputs': [{'name': 'main.s.t', 'outputFacets': {'outputStatistics': {'rowCount': 1}}}]")));
        }
        const RunRecord run{
            .job = "j", .result = State::Success, .startedMs = 1, .tasks = {{"loop", attemptOf(loop)}}, .runId = 1};
        const QJsonArray events = LineageLog().follow(run);
        const LineageCheck check{
            .templates = {{"j.loop.body.event.start", starts}, {"j.loop.body.event.complete", ends}}};

        QList<double> times;
        for (int round = 0; round < 11; ++round) {
            QElapsedTimer timer;
            timer.start();
            EventPool pool;
            pool.add(events);
            QCOMPARE(pool.check(check, run).failures.value(0).path, "");
            times.append(double(timer.nsecsElapsed()) / 1e6);
        }
        report("matching 10,000 lineage events", times, 1000);
    }
};

FLOWBENCH_TEST(Matching)
#include "matching.moc"
