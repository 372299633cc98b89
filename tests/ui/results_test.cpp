#include "support/test_registry.h"
#include "ui/code/highlighter.h"
#include "ui/results/log_view.h"
#include "ui/results/record_text.h"
#include "ui/results/rows_model.h"
#include "ui/results/rows_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>
#include <QTableView>
#include <QTest>

using namespace flowbench;
using namespace flowbench::ui;

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void rowsSortByTheirType()
    {
        RowsModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRows(
            {{"n", "text"}, {"DECIMAL(9,1)", "STRING"}, {{"10", "10"}, {"9.5", "9.5"}, {{}, {}}, {"-2", ""}}});
        model.sort(0, Qt::AscendingOrder);
        QCOMPARE(columnOf(model, 0), QStringList({"NULL", "-2", "9.5", "10"}));
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(columnOf(model, 1), QStringList({"9.5", "10", "", "NULL"}));
        model.sort(-1, Qt::AscendingOrder);
        QCOMPARE(columnOf(model, 0), QStringList({"10", "9.5", "NULL", "-2"}));
    }

    void nullDiffersFromTheWordNull()
    {
        RowsModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRows({{"a"}, {"string"}, {{std::nullopt}, {"NULL"}, {"other"}}});
        QVERIFY(model.index(0, 0).data(Qt::FontRole).value<QFont>().italic());
        QVERIFY(!model.index(1, 0).data(Qt::FontRole).isValid());
        model.setFilter("null");
        QCOMPARE(model.toCsv(), "a\r\nNULL\r\n");
    }

    void csvRunsNoFormulas_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QByteArray>("field");
        QTest::newRow("formula") << "=1+1" << QByteArray("'=1+1");
        QTest::newRow("after a space") << " @SUM(A1)" << QByteArray("' @SUM(A1)");
        QTest::newRow("minus") << "-1+A1" << QByteArray("'-1+A1");
        QTest::newRow("tab") << "\tx" << QByteArray("\"'\tx\"");
        QTest::newRow("negative number") << "-1.5" << QByteArray("-1.5");
        QTest::newRow("quotes") << "a,\"b\"" << QByteArray("\"a,\"\"b\"\"\"");
        QTest::newRow("empty") << "" << QByteArray("\"\"");
    }

    void csvRunsNoFormulas()
    {
        QFETCH(QString, value);
        QFETCH(QByteArray, field);
        RowsModel model;
        model.setRows({{"=a", "b"}, {"string", "string"}, {{value, std::nullopt}}});
        QCOMPARE(model.toCsv(), "'=a,b\r\n" + field + ",\r\n");
    }

    void rowsViewShowsTruncationAndCopies()
    {
        RowsView view;
        view.setRows({{"a", "b"}, {"int", "string"}, {{"1", "x"}, {"2", std::nullopt}}, true});
        QVERIFY(view.findChild<QLabel *>("rowCountLabel")->text().contains("truncated"));
        view.findChild<QTableView *>()->selectAll();
        view.findChild<QAction *>("copyAction")->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(), "1\tx\n2\tNULL");
    }

    void iterationsUpdateInPlace()
    {
        TextTableModel model({"a", "b", "c", "d", "e"}, nullptr);
        const QAbstractItemModelTester tester(&model);
        TaskRecord loop{.iterations = {{.state = State::Success, .input = "\"emea\""}, {.state = State::Pending}}};
        model.setRows(partRows(loop));
        const QSignalSpy resets(&model, &TextTableModel::modelReset);
        const QSignalSpy changes(&model, &TextTableModel::dataChanged);

        loop.iterations[1].state = State::Failed;
        loop.iterations.append(TaskRecord());
        model.setRows(partRows(loop));
        QCOMPARE(columnOf(model, 2), QStringList({"Succeeded", "Failed", "Waiting"}));
        QCOMPARE(columnOf(model, 1).first(), "emea");
        QCOMPARE(changes.size(), 1);
        QVERIFY(resets.isEmpty());
        model.setRows({});
        QCOMPARE(model.rowCount(), 0);
    }

    void loopErrorsAreGrouped()
    {
        const TaskRecord timeout{.error = TaskError{"TimeoutError", "late"}};
        const TaskRecord loop{.iterations = {{.error = TaskError{"KeyError", "x"}}, timeout, {}, timeout}};
        QCOMPARE(summaryOf(loop), QString::fromUtf8("2 × TimeoutError: late\n1 × KeyError: x"));
    }

    void logsDropTerminalCodesAndKeepTheirEnd()
    {
        LogView view;
        view.setLog("\x1b[31mred\x1b[0m\n");
        view.setLog("\x1b[31mred\x1b[0m\n<b>more</b>\n");
        QCOMPARE(view.toPlainText(), "red\n<b>more</b>");
        view.setLog(QString("line\n").repeated(200'000) + "end");
        QVERIFY(view.toPlainText().startsWith("[Earlier output is left out.]"));
        QVERIFY(view.toPlainText().endsWith("end"));
    }

    void highlightingFindsKeywords()
    {
        const QString code = QString::fromUtf8("x = 1\n\ty = '😀é' if x else 0\n");
        QStringList colored;
        for (const ColoredSpan &span : highlight(code, "Python", "GitHub Light"))
            colored.append(code.section('\n', span.line, span.line).mid(span.start, span.length).trimmed());
        QVERIFY2(colored.contains("if") && colored.contains("else"), qPrintable(colored.join('|')));
        QCOMPARE(highlighterAdvice(), "");
    }

    void aMissingHighlighterIsNamed()
    {
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", "/nowhere");
        QCOMPARE(highlighterAdvice().contains("kate-syntax-highlighter"),
                 highlight("if x: pass", "Python", "GitHub Light").isEmpty());
    }

private:
    static QStringList columnOf(const QAbstractItemModel &model, int column)
    {
        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row)
            texts.append(model.index(row, column).data().toString());
        return texts;
    }
};

FLOWBENCH_TEST(ResultsTest)
#include "results_test.moc"
