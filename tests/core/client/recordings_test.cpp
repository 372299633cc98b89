#include "canned_workspace.h"
#include "core/common/base/files.h"
#include "core/results/record/record_json.h"
#include "core/run/client/responses.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QDir>
#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

/// Replays responses that a real workspace gave. Each file has `run`, and `outputs` and `iterations` by run id.
class RecordingsTest : public QObject {
    Q_OBJECT

private slots:
    void everyRunAgreesWithItsRecording()
    {
        const QStringList names = QDir(folder() + "/runs").entryList({"*.json"});
        QVERIFY2(!names.isEmpty(), "FLOWBENCH_RECORDINGS must name the recordings' folder");
        for (const QString &name : names) {
            const QJsonValue recording = load("runs/" + name);
            const RunRecord record = replay(name);
            QCOMPARE(stateName(record.result), recording["run"]["state"]["result_state"].toString());
            for (const QJsonValue entry : recording["run"]["tasks"].toArray()) {
                const TaskRecord task = record.tasks.value(entry["task_key"].toString());
                const QJsonValue output = recording["outputs"][plainText(entry["run_id"])];
                QVERIFY(entry[task.type + "_task"].isObject());
                if (entry["attempt_number"].toInt() + 1 < task.attempts.size())
                    continue;
                QCOMPARE(stateName(task.state), entry["state"]["result_state"].toString());
                QCOMPARE(task.logs, output["logs"].toString());
                QCOMPARE(task.output.value_or(""), output["notebook_output"]["result"].toString());
            }
        }
    }

    void loop()
    {
        const RunRecord record = replay("for_each.json");
        const TaskRecord loop = record.tasks["loop"];
        QCOMPARE(record.result, State::Failed);
        QCOMPARE(loop.stats->failed, 2);
        QCOMPARE(loop.iterations.size(), 3);
        QCOMPARE(loop.iterations[0].output.value_or(""), "a");
        QCOMPARE(loop.iterations[2].input.value_or(""), "\"set_value\"");
        QCOMPARE(loop.iterations[1].attempts.size(), 2);
        QCOMPARE(loop.iterations[1].parameters, json("{'item': 'fail'}"));
        QCOMPARE(loop.iterations[1].error->type, "ValueError");
        QVERIFY(!loop.iterations[1].error->trace.contains('\x1b'));
        QCOMPARE(loop.iterations[2].error->type, "Py4JJavaError");
        QVERIFY(record.tasks["after"].attempts.isEmpty());
    }

    void retryAndOverriddenParameter()
    {
        const RunRecord record = replay("probe_upstream_failed.json");
        QCOMPARE(record.parameters["param1"], "explode");
        QCOMPARE(record.parameters["param2"], "world");
        QCOMPARE(record.tasks["transform"].attempts.size(), 2);
        QCOMPARE(record.tasks["transform"].error->message, "validation failed for explode");
    }

    void partialRunAlertsAndCancel()
    {
        QCOMPARE(executedTasks(replay("only_plus_transform.json")), QStringList({"extract", "transform"}));
        const RunRecord alerts = replay("alert_states.json");
        QCOMPARE(alerts.tasks["quiet"].alertState.value_or(""), "OK");
        QCOMPARE(alerts.tasks["fires"].alertState.value_or(""), "TRIGGERED");
        QCOMPARE(replay("cancelled.json").tasks["my_wheel_task"].durationMs, 66082);
    }

    void errorTexts()
    {
        const QJsonArray entries = load("task_errors.json").toArray();
        QVERIFY(!entries.isEmpty());
        for (const QJsonValue entry : entries) {
            const TaskError error = readTaskError(entry["error"].toString(), entry["error_trace"].toString());
            QCOMPARE(error.type, entry["type"].toString());
            QCOMPARE(error.message, entry["message"].toString());
        }
    }

private:
    static QString folder() { return qEnvironmentVariable("FLOWBENCH_RECORDINGS"); }
    static QJsonValue load(const QString &name)
    {
        return readFile(folder() + '/' + name).and_then(parseJson).value_or(QJsonValue());
    }

    /// What `runs/get` gives for a task run or an iteration.
    static QJsonObject taskRun(const QJsonValue &recording, const QString &id)
    {
        QJsonArray entries = recording["run"]["tasks"].toArray();
        for (const QJsonValue iterations : recording["iterations"].toObject()) {
            for (const QJsonValue entry : iterations.toArray())
                entries.append(entry);
        }
        for (const QJsonValue entry : std::as_const(entries)) {
            if (plainText(entry["run_id"]) == id)
                return {{"tasks", QJsonArray{entry}}, {"iterations", recording["iterations"][id].toArray()}};
        }
        return {};
    }

    static RunRecord replay(const QString &name)
    {
        const QJsonValue recording = load("runs/" + name);
        const QJsonValue runId = recording["run"]["run_id"];
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &query) -> CannedWorkspace::Answer {
            const QString id = query.queryItemValue("run_id");
            // Not all outputs were recorded, and no export.
            if (call == "get-output")
                return {200, recording["outputs"][id].toObject({{"metadata", QJsonObject()}})};
            if (call == "export")
                return {403, json("{'error_code': 'PERMISSION_DENIED'}")};
            return {200, id == plainText(runId) ? recording["run"] : taskRun(recording, id)};
        });
        return workspace.collect(runId.toInteger()).value_or(RunRecord());
    }
};

FLOWBENCH_TEST(RecordingsTest)
#include "recordings_test.moc"
