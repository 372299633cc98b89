#include "test_databricks.h"

#include <QFile>
#include <QTcpSocket>
#include <QTest>

#include <csignal>

namespace flowbench::test {
namespace {

constexpr int limitMs = 60'000;

} // namespace

TestDatabricks::TestDatabricks()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys()) {
        if (name.startsWith("DATABRICKS_"))
            qunsetenv(qPrintable(name));
    }
    environment.insert("FLOWBENCH_HOME", m_home.path());
    m_server.setProcessEnvironment(environment);
    m_server.setProcessChannelMode(QProcess::MergedChannels);
    m_server.setStandardOutputFile(m_home.path("serve.log"));
    m_server.start(FLOWBENCH_BIN_DIR "/flowbench", {"serve", "--as-databricks"});
    if (!m_server.waitForStarted() || !m_silent.listen(QHostAddress::LocalHost)
        || !QTest::qWaitFor([this] { return m_home.read("serve.log").contains("listens"); }, limitMs))
        qFatal("The workspace did not start: %s", m_home.read("serve.log").constData());
    const QJsonValue endpoint = parseJson(m_home.read("workspace/endpoint.json")).value_or(QJsonValue());
    m_url = endpoint["url"].toString();
    m_token = endpoint["token"].toString().toUtf8();

    const QString profile = "[%1]\nhost = %2\ntoken = %3\n";
    const QString profiles =
        profile.arg(u"test"_s, m_url.toString(), QString::fromUtf8(m_token))
        + profile.arg(u"stale"_s, m_url.toString(), u"revoked"_s)
        + profile.arg(u"silent"_s, u"http://127.0.0.1:%1"_s.arg(m_silent.serverPort()), u"unheard"_s);
    m_home.write("databrickscfg", profiles.toUtf8());
    m_home.write("databricks", "#!/bin/sh\nexec '" FLOWBENCH_BIN_DIR "/flowbench' databricks \"$@\"\n");
    QFile::setPermissions(m_home.path("databricks"), QFile::ReadOwner | QFile::ExeOwner);
    qputenv("DATABRICKS_CONFIG_FILE", QFile::encodeName(m_home.path("databrickscfg")));
    qputenv("DATABRICKS_CLI_PATH", QFile::encodeName(m_home.path("databricks")));
}

TestDatabricks::~TestDatabricks()
{
    qunsetenv("DATABRICKS_CONFIG_FILE");
    qunsetenv("DATABRICKS_CLI_PATH");
    setFrozen(false);
    m_server.terminate();
    m_server.waitForFinished(limitMs);
}

QStringList TestDatabricks::copyNames() const
{
    const JsonResult listed = rest().get("/api/2.2/jobs/list");
    if (!listed)
        return {listed.error().message};
    return readList(listed->value("jobs"), [](const QJsonValue &job) { return job["settings"]["name"].toString(); })
        .filter("[flowbench ");
}

void TestDatabricks::dropSilentCalls()
{
    std::ignore = m_silent.waitForNewConnection();
    while (m_silent.hasPendingConnections())
        delete m_silent.nextPendingConnection();
}

void TestDatabricks::setFrozen(bool isFrozen) const
{
    if (const auto id = pid_t(m_server.processId()); id > 0)
        ::kill(id, isFrozen ? SIGSTOP : SIGCONT);
}

} // namespace flowbench::test
