#include "canned_workspace.h"
#include "core/common/base/archives.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QRandomGenerator>
#include <QTest>

using namespace flowbench;
using namespace flowbench::test;

namespace {

ArchiveFiles soundFiles()
{
    return {{"./target/run_results.json",
             compactJson(json("{'results': [{'unique_id': 'model.p.a', 'status': 'success'},"
                              "{'unique_id': 'test.p.b', 'status': 'warn', 'failures': 2}]}"))},
            {"target/manifest.json",
             compactJson(json("{'metadata': {'project_name': 'p'}, 'nodes': {'model.p.a': {'package_name': 'p', "
                              "'original_file_path': 'models/a.sql', 'compiled_code': 'select 1'}}}"))},
            {"logs/dbt.log", "the log"}};
}

QByteArray packedWith(const QString &path, const QByteArray &content)
{
    ArchiveFiles files = soundFiles();
    files.insert(path, content);
    return *packArchive(files);
}

} // namespace

/// The workspace and the store that holds the archive are two servers, as on Databricks.
class DbtArchiveTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheResultsAndSendsTheStoreNoToken()
    {
        const RunRecord record = collect({200, *packArchive(soundFiles())});
        const DbtResult dbt = record.tasks["t"].dbt.value_or(DbtResult());

        QCOMPARE(dbt.nodes.size(), 2);
        QCOMPARE(dbt.nodes[0].path, "/project/models/a.sql");
        QCOMPARE(dbt.nodes[0].compiledSql, "select 1");
        QCOMPARE(dbt.nodes[1].failures.value_or(0), 2);
        QCOMPARE(dbt.log, "the log");
        QVERIFY(dbt.allPassed);
        QCOMPARE(m_storeSaw, "the store's own");
    }

    void aBadArchiveSpoilsTheRun_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("cause");
        QList<quint32> noise(100'000);
        QRandomGenerator(1).fillRange(noise.data(), noise.size());
        const QByteArray longer =
            packedWith("z", QByteArray(reinterpret_cast<const char *>(noise.data()), noise.size() * 4));
        QTest::newRow("too large") << 200 << QByteArray(50 * 1024 * 1024 + 1, 'x') << "larger than 50 MB";
        QTest::newRow("expired") << 403 << QByteArray() << "expired";
        QTest::newRow("moved") << 302 << QByteArray() << "302";
        QTest::newRow("cut short after the results") << 200 << longer.chopped(100'000) << "cut short";
        QTest::newRow("no archive") << 200 << QByteArray("<html>") << "damaged";
        QTest::newRow("upward path") << 200 << packedWith("target/../../x", "") << "outside its folder";
        QTest::newRow("absolute path") << 200 << packedWith("/x", "") << "outside its folder";
        QTest::newRow("no list of results")
            << 200 << *packArchive({{"target/run_results.json", "{"}}) << "run_results.json";
    }

    void aBadArchiveSpoilsTheRun()
    {
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, cause);
        const RunRecord record = collect({status, body});

        QCOMPARE(record.result, State::Success);
        QVERIFY(!record.tasks["t"].dbt);
        QVERIFY2(record.machineFault.contains(cause), qPrintable(record.machineFault));
        QVERIFY(!record.machineFault.contains("signature"));
    }

    void anArchiveMayNotUnpackToAnySize()
    {
        const QByteArray archive = packedWith("zeros", QByteArray(3'000'000, '\0'));
        QVERIFY(unpackArchive(archive, {}, 4'000'000));
        QVERIFY(!unpackArchive(archive, {}, 2'000'000));
    }

private:
    RunRecord collect(const HttpResponse &download)
    {
        HttpServer store(admitAll, [&](const HttpRequest &request, const HttpResponder &respond) {
            m_storeSaw = request.headers.value("authorization");
            respond(download);
        });
        const QJsonObject output{{"artifacts_link", store.listen()->toString() + "/a.tar.gz?signature=1"},
                                 {"artifacts_headers", QJsonObject{{"Authorization", "the store's own"}}}};
        const QString ended = "'state': {'life_cycle_state': 'TERMINATED', 'result_state': 'SUCCESS'}";
        CannedWorkspace workspace([&](const QString &call, const QUrlQuery &) -> CannedWorkspace::Answer {
            if (call == "get-output")
                return {200, QJsonObject{{"dbt_output", output}}};
            return {200, json('{' + ended + ", 'tasks': [{'task_key': 't', 'run_id': 2, " + ended
                              + ", 'dbt_task': {'project_directory': '/project'}}]}")};
        });
        return workspace.collect(1).value_or(RunRecord());
    }

    QByteArray m_storeSaw;
};

FLOWBENCH_TEST(DbtArchiveTest)
#include "dbt_archive_test.moc"
