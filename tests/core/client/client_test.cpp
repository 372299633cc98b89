#include "canned_workspace.h"
#include "core/run/client/responses.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using namespace flowbench::test;
using Answer = CannedWorkspace::Answer;

class ClientTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryFormOfError()
    {
        const auto check = [](int status, const QByteArray &body, Error::Kind kind, const QString &message) {
            const Result<QJsonObject> result = readResponse(status, body);
            QVERIFY2(!result, body.constData());
            QCOMPARE(result.error().kind, kind);
            QCOMPARE(result.error().message, message);
        };
        check(400, R"({"error_code": "INVALID_STATE", "message": "no"})", Error::Kind::BadInput, "no");
        check(400, R"({"message": "Job 5 does not exist."})", Error::Kind::NotFound, "Job 5 does not exist.");
        check(403, R"({"error": "old form"})", Error::Kind::Unauthorized, "old form");
        check(401, R"({"detail": "scim", "status": "401"})", Error::Kind::Unauthorized, "scim");
        check(502, "<html><title>Gateway</title><pre> why </pre></html>", Error::Kind::Network, "why");
        check(500, "SOME_CODE: text", Error::Kind::Network, "SOME_CODE: text");
        check(504, "", Error::Kind::Network, "The workspace answered with status 504.");
        QVERIFY(!readResponse(200, "<html>Sign in</html>"));
        QVERIFY(readResponse(200, "") && readResponse(200, "null"));
    }

    void anUnknownResultIsNoSuccess()
    {
        QCOMPARE(readState(json("{'state': {'life_cycle_state': 'TERMINATED', 'result_state': 'NEW'}}")),
                 State::Unknown);
        QCOMPARE(readState(json("{'status': {'state': 'TERMINATED'}}")), State::Unknown);
        QCOMPARE(readState(json("{'state': {'life_cycle_state': 'THAWING'}}")), State::Pending);
    }

    void splitsErrorTexts()
    {
        QVERIFY(
            (readTaskError("ValueError: a: b\nc", "\x1b[31mred\x1b[39m") == TaskError{"ValueError", "a: b\nc", "red"}));
        QVERIFY((readTaskError("AssertionError:", "") == TaskError{"AssertionError"}));
        QVERIFY((readTaskError("No result: skipped", "") == TaskError{"", "No result: skipped"}));
    }

    void repeatsACallThatWasRateLimited()
    {
        int calls = 0;
        CannedWorkspace workspace(
            [&](const QString &, const QUrlQuery &) { return Answer{++calls == 1 ? 429 : 200, {}}; });
        QVERIFY(workspace.rest().get("/any"));
        QCOMPARE(calls, 2);
    }

    void mergesPagesAndOrdersAttempts()
    {
        const QString token = "a+b/c=&d";
        const auto attempt = [](int number, const QString &result) {
            return "{'task_key': 'a', 'run_id': 900719925474099" + QString::number(number + 3) + ", 'attempt_number': "
                   + QString::number(number) + ", 'spark_python_task': {}, 'state': {'life_cycle_state': 'TERMINATED', "
                   + "'result_state': '" + result + "'}}";
        };
        QStringList outputsAsked;
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &query) -> Answer {
            if (call == "get-output") {
                outputsAsked.append(query.queryItemValue("run_id"));
                return {200, json("{'error': 'Not a failure by itself'}")};
            }
            if (query.queryItemValue("page_token", QUrl::FullyDecoded) == token)
                return {200, json("{'tasks': [" + attempt(0, "FAILED") + "]}")};
            return {200, json("{'status': {'state': 'TERMINATED'}, 'next_page_token': '" + token + "', 'tasks': ["
                              + attempt(1, "SUCCESS") + "]}")};
        });
        const TaskRecord task = workspace.collect(1).value_or(RunRecord()).tasks.value("a");
        QCOMPARE(task.state, State::Success);
        QVERIFY(!task.error);
        QCOMPARE(task.attempts.size(), 2);
        QCOMPARE(task.attempts[0].error->message, "Not a failure by itself");
        QCOMPARE(outputsAsked, QStringList({"9007199254740993", "9007199254740994"}));
    }
};

FLOWBENCH_TEST(ClientTest)
#include "client_test.moc"
