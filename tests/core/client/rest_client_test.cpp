#include "canned_workspace.h"
#include "core/run/client/jobs_client.h"
#include "support/test_registry.h"

#include <QTest>
#include <QTimer>
#include <QtNetwork/QTcpServer>
#include <QtNetwork/QTcpSocket>

using namespace flowbench;
using namespace flowbench::test;
using namespace std::chrono_literals;

namespace {

QByteArray reply(int status, const QByteArray &body = "{}", const QByteArray &headers = {})
{
    return "HTTP/1.1 " + QByteArray::number(status) + " X\r\n" + headers
           + "Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
}

QByteArray page(int status)
{
    return reply(status, "<html><title>Portal</title></html>", "Content-Type: text/html\r\n");
}

/// Answers each request with the next step of a script, and then with successes. A step is the bytes of a reply, or
/// `drop`, `cut`, `silent` or `trickle`.
class ScriptedServer {
public:
    explicit ScriptedServer(QByteArrayList script) : m_script(std::move(script))
    {
        m_listener.listen(QHostAddress::LocalHost);
        QObject::connect(&m_listener, &QTcpServer::newConnection, &m_listener, [this] {
            QTcpSocket *socket = m_listener.nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { read(socket); });
        });
    }

    [[nodiscard]] QUrl url() const { return QString("http://127.0.0.1:%1").arg(m_listener.serverPort()); }

    QByteArrayList requests;

private:
    void read(QTcpSocket *socket)
    {
        const QByteArray text = socket->peek(socket->bytesAvailable());
        if (!text.endsWith(text.startsWith("GET") || text.startsWith("DELETE") ? "\r\n\r\n" : "}"))
            return;
        requests.append(socket->readAll());
        const QByteArray step = m_script.isEmpty() ? reply(200, "{\"run_id\": 7}") : m_script.takeFirst();
        if (step.startsWith("HTTP"))
            socket->write(step);
        if (step == "cut" || step == "trickle")
            socket->write(reply(200, QByteArray(100'000, ' ')).left(100));
        if (step == "cut" || step == "drop")
            socket->disconnectFromHost();
        if (step == "trickle") {
            auto *timer = new QTimer(socket);
            QObject::connect(timer, &QTimer::timeout, socket, [socket] {
                if (socket->state() == QAbstractSocket::ConnectedState)
                    socket->write(" ");
            });
            timer->start(20ms);
        }
    }

    QTcpServer m_listener;
    QByteArrayList m_script;
};

Connection impatient(const ScriptedServer &server)
{
    Connection connection = connectionTo(server.url());
    connection.httpTimeout = 1s;
    return connection;
}

} // namespace

class RestClientTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatIsHarmlessTwiceIsSentAgain_data()
    {
        QTest::addColumn<QByteArray>("fault");
        for (const char *fault : {"drop", "cut", "silent", "trickle"})
            QTest::newRow(fault) << QByteArray(fault);
        QTest::newRow("500") << reply(500);
        QTest::newRow("503") << reply(503, "{}", "Retry-After: 0\r\n");
        QTest::newRow("half of the JSON") << reply(200, "{\"run_");
        QTest::newRow("login page") << page(200);
        QTest::newRow("page of a gateway") << page(502);
        QTest::newRow("page that is not found") << page(404);
    }

    void onlyWhatIsHarmlessTwiceIsSentAgain()
    {
        QFETCH(QByteArray, fault);
        // The first call leaves a connection open, on which Qt would send again by itself.
        ScriptedServer server({reply(200), fault, fault});
        RestClient rest(impatient(server));
        QVERIFY(rest.get("/first"));

        const Result<qint64> created = JobsClient(rest).createJob({{"name", "n"}});
        QVERIFY(!created);
        QCOMPARE(created.error().kind, Error::Kind::Network);
        QCOMPARE(server.requests.size(), 2);

        QCOMPARE(JobsClient(rest).runNow(1, {}, {}, {}, "once").value_or(0), 7);
        QCOMPARE(server.requests.size(), 4);
        QVERIFY(server.requests[2].contains("\"idempotency_token\":\"once\""));
        QCOMPARE(server.requests[3], server.requests[2]);
    }

    void everyRepeatableCallIsRepeated()
    {
        const QList<std::function<bool(RestClient &)>> calls{
            [](RestClient &rest) { return rest.remove("/x").has_value(); },
            [](RestClient &rest) { return rest.upload("PUT", "/x", "{}").has_value(); },
            [](RestClient &rest) { return rest.download("/x").value_or("").contains("run_id"); },
            [](RestClient &rest) { return JobsClient(rest).cancelRun(1).has_value(); },
            [](RestClient &rest) { return JobsClient(rest).resetJob(1, {}).has_value(); },
            [](RestClient &rest) { return JobsClient(rest).deleteJob(1).has_value(); }};
        for (const auto &call : calls) {
            ScriptedServer server({page(200)});
            RestClient rest(impatient(server));
            QVERIFY(call(rest));
            QCOMPARE(server.requests.size(), 2);
        }
    }

    void aPostIsSentAgainWhenItWasNotTaken()
    {
        ScriptedServer server({reply(429, "{}", "Retry-After: 0\r\n"), reply(401)});
        RestClient rest(impatient(server));
        QVERIFY(rest.post("/x", {{"text", QString(200'000, 'x')}}));
        QCOMPARE(server.requests.size(), 3);
        QVERIFY(server.requests[2].contains("Bearer secret-2") && server.requests[2].size() > 200'000);
    }

    void aWaitBeyondTheBudgetIsNotBegun()
    {
        ScriptedServer server({reply(429, "{}", "Retry-After: 3600\r\n")});
        QVERIFY(!RestClient(impatient(server)).get("/x"));
        QCOMPARE(server.requests.size(), 1);
    }

    void aTokenIsRenewedOnceAndNeverQuoted()
    {
        ScriptedServer server(
            {reply(403), reply(403, "{\"message\": \"Bad secret-2 for https://store.example/a?sig=hidden\"}")});
        const JsonResult answer = RestClient(impatient(server)).get("/x");
        QVERIFY(!answer);
        QCOMPARE(answer.error().kind, Error::Kind::Unauthorized);
        QCOMPARE(answer.error().message, "Bad [REDACTED] for https://store.example/a");
        QCOMPARE(server.requests.size(), 2);
    }

    void aRedirectIsNotFollowed()
    {
        ScriptedServer other({});
        ScriptedServer server({reply(302, "", "Location: " + other.url().toEncoded() + "/x\r\n")});
        QVERIFY(!RestClient(impatient(server)).get("/x"));
        QCOMPARE(other.requests.size(), 0);
    }

    void aStopRequestAbandonsCallsAndWaits()
    {
        ScriptedServer server({"silent"});
        const std::stop_source source;
        RestClient rest(connectionTo(server.url()), source.get_token());
        QTimer watch;
        connect(&watch, &QTimer::timeout, this,
                [&requests = server.requests, &source] { return !requests.isEmpty() && source.request_stop(); });
        watch.start(10ms);
        for (const JsonResult &answer : {rest.post("/x"), rest.remove("/x")}) {
            QVERIFY(!answer);
            QCOMPARE(answer.error().kind, Error::Kind::Cancelled);
        }
        QCOMPARE(server.requests.size(), 1);
    }

    void theLocalWorkspaceIsAskedOnce()
    {
        ScriptedServer server({"cut"});
        QVERIFY(!RestClient(server.url(), "token").get("/x"));
        QCOMPARE(server.requests.size(), 1);
    }
};

FLOWBENCH_TEST(RestClientTest)
#include "core/run/client/jobs_client.h"
#include "rest_client_test.moc"
