#include "core/databricks/cleanup/ownership_tags.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

OwnershipTags awkwardMarks()
{
    return {"0123456789ab",
            "20260101-120000-abcdef",
            "zoë.o'neil+ci@example.com",
            QString("_Tag für\n\"Tag\" & 😀/").repeated(40),
            QString(40, u'f'),
            "https://dev.azure.com/org/My%20Project/_build/results?buildId=7",
            QDateTime({2026, 3, 29}, {2, 30}, Qt::UTC)};
}

QJsonObject numberedTags(int count)
{
    QJsonObject tags;
    for (int index = 0; index < count; ++index)
        tags.insert(QString("t%1").arg(index + 10), "x");
    return tags;
}

} // namespace

class OwnershipTagsTest : public QObject {
    Q_OBJECT

private slots:
    void tagsFitTheCloud_data()
    {
        QTest::addColumn<QUrl>("host");
        QTest::addColumn<QString>("allowed");
        QTest::newRow("aws") << QUrl("https://a.cloud.databricks.com") << "[ \\w+=.:/@-]{1,255}";
        QTest::newRow("gcp") << QUrl("https://1.2.gcp.databricks.com") << "[A-Za-z0-9][\\w.-]{0,61}[A-Za-z0-9]";
    }

    void tagsFitTheCloud()
    {
        QFETCH(QUrl, host);
        QFETCH(QString, allowed);
        const QJsonObject tags = awkwardMarks().tags(host);
        QCOMPARE(tags.size(), 7);
        for (const QString &value : toTextMap(tags))
            QVERIFY2(value.contains(QRegularExpression(QRegularExpression::anchoredPattern(allowed))),
                     qPrintable(value));
        const OwnershipTags read = OwnershipTags::fromTags(tags);
        QCOMPARE(read.id, awkwardMarks().id);
        QCOMPARE(read.expiry, awkwardMarks().expiry);
        QCOMPARE(tagValue(read.owner, host), tagValue(awkwardMarks().owner, host));
    }

    void incompleteTagsAreNoMarks()
    {
        for (const QString &key : QStringList{"flowbench_id", "flowbench_owner", "flowbench_expires"}) {
            QJsonObject tags = awkwardMarks().tags({});
            tags.remove(key);
            QCOMPARE(OwnershipTags::fromTags(tags).id, "");
        }
    }

    void theLongestNameFitsAPipeline()
    {
        OwnershipTags ownership = awkwardMarks();
        ownership.owner = QString(100, u'o');
        const QString name = ownership.copyName("x" + QString("😀").repeated(500), 9999);
        QVERIFY(name.size() <= 255);
        QVERIFY(name.isValidUtf16());
        QVERIFY(name.startsWith("[flowbench 0123456789ab-9999] x😀"));
        QVERIFY(name.endsWith("| fffffff | until 2026-03-29"));
        QVERIFY(!name.contains(u'\n') && !name.contains(u'/'));
    }

    void marksThatOnlyInformGiveWayFirst()
    {
        const QJsonObject ours = awkwardMarks().tags({});
        QStringList dropped;
        QCOMPARE(mergedTags(numberedTags(18), ours, dropped).size(), 25);
        const QJsonObject tight = mergedTags(numberedTags(21), ours, dropped);
        QCOMPARE(tight.size(), 25);
        QVERIFY(tight.contains("flowbench_scenario") && !tight.contains("flowbench_commit"));
        QCOMPARE(dropped, QStringList());
        const QJsonObject full = mergedTags(numberedTags(25), ours, dropped);
        QCOMPARE(full.size(), 25);
        QCOMPARE(OwnershipTags::fromTags(full).id, awkwardMarks().id);
        QCOMPARE(dropped, QStringList({"t32", "t33", "t34"}));
    }

    void findsTheCiRun_data()
    {
        QTest::addColumn<QStringList>("variables");
        QTest::addColumn<QString>("link");
        QTest::newRow("none") << QStringList() << "";
        QTest::newRow("github") << QStringList{"GITHUB_SERVER_URL=https://github.com", "GITHUB_REPOSITORY=a/b",
                                               "GITHUB_RUN_ID=5"}
                                << "https://github.com/a/b/actions/runs/5";
        QTest::newRow("gitlab")
            << QStringList{"CI_JOB_URL=https://ci:secret@git.example/a/-/jobs/6?token=secret#secret"}
            << "https://git.example/a/-/jobs/6";
        QTest::newRow("azure") << QStringList{"SYSTEM_COLLECTIONURI=https://me:secret@dev.azure.com/org/",
                                              "SYSTEM_TEAMPROJECT=My Project", "BUILD_BUILDID=7"}
                               << "https://dev.azure.com/org/My%20Project/_build/results?buildId=7";
        QTest::newRow("no page") << QStringList{"CI_JOB_URL=secret"} << "";
    }

    void findsTheCiRun()
    {
        QFETCH(QStringList, variables);
        QProcessEnvironment environment;
        for (const QString &variable : variables)
            environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
        QTEST(ciLink(environment), "link");
    }
};

FLOWBENCH_TEST(OwnershipTagsTest)
#include "ownership_tags_test.moc"
