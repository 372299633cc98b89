#include "support/test_registry.h"
#include "window_driver.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScopeGuard>

using namespace flowbench;
using namespace flowbench::ui;
using test::WindowDriver;

class GraphTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }

    void showsTheJobFromLeftToRight()
    {
        WindowDriver user;
        QVERIFY(user.open());
        const GraphScene &graph = user.view().graph();
        QVERIFY(graph.nodeForKey("ingest")->sceneBoundingRect().right()
                < graph.nodeForKey("check")->sceneBoundingRect().left());
        QVERIFY(graph.nodeForKey("check")->x() < graph.nodeForKey("report")->x());
        QCOMPARE(user.face("audit").runIf, "if all done");
        QCOMPARE(user.face("regions").bodyKey, "region");

        QList<std::optional<bool>> labels;
        for (QGraphicsItem *item : graph.items()) {
            if (const auto *edge = dynamic_cast<DependencyEdge *>(item))
                labels.append(edge->outcome());
        }
        QCOMPARE(labels.size(), 5);
        QCOMPARE(labels.count(std::optional(true)), 1);
        QCOMPARE(labels.count(std::optional(false)), 1);
    }

    void selectionLightsAncestorsAndDescendants()
    {
        WindowDriver user;
        QVERIFY(user.open());
        user.clickTask("check");
        const auto emphasis = [&](const char *key) {
            return user.view().graph().nodeForKey(QString::fromUtf8(key))->emphasis();
        };
        QCOMPARE(emphasis("check"), Emphasis::Selected);
        QCOMPARE(emphasis("ingest"), Emphasis::Related);
        QCOMPARE(emphasis("notice"), Emphasis::Related);
        QCOMPARE(emphasis("regions"), Emphasis::Unrelated);
        user.press(Qt::Key_Escape);
        QCOMPARE(emphasis("check"), Emphasis::Neutral);
    }

    void keysMoveAndChangeTheForecast()
    {
        WindowDriver user;
        QVERIFY(user.open());
        const QPointF before = user.view().graph().nodeForKey("notice")->pos();
        user.clickTask("report");
        user.press(Qt::Key_Left);
        QCOMPARE(user.window.workbench().selection().path(), QStringList{"check"});

        user.press(Qt::Key_T);
        QCOMPARE(user.face("check").badge, "forced true");
        QVERIFY(user.face("notice").faded && !user.face("report").faded);
        QVERIFY(user.face("notice").toolTip.contains("other branch"));
        user.press(Qt::Key_F);
        QVERIFY(!user.face("notice").faded && user.face("report").faded);
        user.press(Qt::Key_F);
        QCOMPARE(user.written({"force_conditions"}), "");

        user.press(Qt::Key_Space);
        QCOMPARE(user.written({"disable"}), "[check]");
        QCOMPARE(user.face("notice").status.word, "Disabled");
        QCOMPARE(user.view().graph().nodeForKey("notice")->pos(), before);
    }

    void zoomsAndFits()
    {
        WindowDriver user;
        QVERIFY(user.open());
        const qreal fitted = user.view().zoom();
        user.click("zoomInButton");
        QVERIFY(user.view().zoom() > fitted);
        user.press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(user.view().zoom(), fitted);
    }

    void oddKeysAndCyclesStillShow()
    {
        WindowDriver user({{"databricks.yml", "bundle: {name: odd}\nresources: {jobs: {odd: {tasks: [\n"
                                              "{task_key: '<img src=x>\"}; a -> b', depends_on: [{task_key: b}]},\n"
                                              "{task_key: b, depends_on: [{task_key: '<img src=x>\"}; a -> b'},\n"
                                              "  {task_key: b}, {task_key: gone}]}]}}}\n"}});
        QVERIFY(user.open("odd"));
        QVERIFY(user.view().graph().nodeForKey("<img src=x>\"}; a -> b")->toolTip().contains("&lt;img"));
        QVERIFY(hasErrors(user.window.workbench().problems()));
    }

    void missingGraphvizSaysWhatToInstall()
    {
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", QFile::encodeName(m_home->path("nothing")));
        const Result<GraphLayout> layout = layOut({{QSizeF(10, 10)}});
        QVERIFY(!layout);
        QVERIFY(layout.error().message.contains("apt install graphviz"));
    }

    void thousandTasksStayUsable()
    {
        QString tasks;
        for (int i = 0; i < 1000; ++i) {
            const QString upstream =
                QString("{task_key: t%1}, {task_key: t%2}").arg(i - 25).arg(i / 25 * 25 - 25 + (i + 7) % 25);
            tasks += QString("{task_key: t%1, condition_task: {op: EQUAL_TO, left: a, right: a}, depends_on: [%2]},\n")
                         .arg(QString::number(i), i < 25 ? QString() : upstream);
        }
        WindowDriver user(
            {{"databricks.yml", "bundle: {name: big}\nresources: {jobs: {big: {tasks: [" + tasks.toUtf8() + "]}}}"}});
        QVERIFY(user.open("big"));
        user.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "500\r");
        QTRY_COMPARE(user.window.workbench().selection().path(), QStringList{"t500"});
        QVERIFY(user.view().zoom() > 0.5);

        QElapsedTimer clock;
        clock.start();
        user.trigger("toggleTaskAction");
        user.view().viewport()->repaint();

        QVERIFY(user.face("t525").faded);
        QVERIFY(clock.elapsed() < 5000);
    }

private:
    std::optional<test::TestHome> m_home;
};

FLOWBENCH_TEST(GraphTest)
#include "graph_test.moc"
