#include "core/results/record/record_json.h"
#include "support/test_home.h"
#include "support/test_registry.h"
#include "window_driver.h"

#include <QtWidgets>

using namespace flowbench;
using test::WindowDriver;

namespace {

/// Marks all text that has gone through a translation.
class Marker : public QTranslator {
public:
    static constexpr QChar mark = u'§';

    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char *, const char *source, const char *, int) const override
    {
        return QString::fromUtf8(source) + mark;
    }
};

QStringList textsOf(const QWidget &window)
{
    QStringList texts;
    for (const QWidget *widget : window.findChildren<QWidget *>()) {
        texts << widget->accessibleName() << widget->property("placeholderText").toString();
        if (widget->inherits("QAbstractButton") || widget->inherits("QLabel"))
            texts << widget->property("text").toString();
        if (const auto *bar = qobject_cast<const QTabBar *>(widget)) {
            for (int tab = 0; tab < bar->count(); ++tab)
                texts << bar->tabText(tab);
        }
        if (const auto *table = qobject_cast<const QTableView *>(widget); table && table->model()) {
            for (int column = 0; column < table->model()->columnCount(); ++column)
                texts << table->model()->headerData(column, Qt::Horizontal).toString();
        }
        for (const QAction *action : widget->actions())
            texts << action->text();
    }
    return texts;
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

    std::optional<test::TestHome> m_home;

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }

    void noTextOfTheWindowBypassesTranslation()
    {
        Marker marker;
        QApplication::installTranslator(&marker);
        // The bundle's own words have no two letters in a row.
        WindowDriver user(
            {{"databricks.yml",
              "bundle: {name: b}\ntargets: {t: {default: true}}\nresources: {jobs: {j: {name: j, parameters: "
              "[{name: p, default: v}], "
              "tasks: [{task_key: c, condition_task: {op: EQUAL_TO, left: a, right: a}}]}}}"}});
        QStringList texts = textsOf(user.window);
        QVERIFY(user.open("j"));
        user.trigger("runAction");
        QVERIFY(user.waitForRunEnd());
        for (const QStringList &selection : {QStringList(), QStringList{"c"}}) {
            user.window.workbench().selection().select(selection);
            for (QTabWidget *tabs : user.window.findChildren<QTabWidget *>()) {
                for (int tab = 0; tab < tabs->count(); ++tab) {
                    tabs->setCurrentIndex(tab);
                    QCoreApplication::processEvents();
                    texts += textsOf(user.window);
                }
            }
        }
        QVERIFY(texts.filter(Marker::mark).size() > 100);
        // Names of products and languages, and what is written as in a file.
        static const QRegularExpression exempt(R"(Flowbench|English|Deutsch|\S*[_./]\S*|SUCCESS)");
        texts.removeIf([](QString text) {
            return text.contains(Marker::mark) || !text.remove(exempt).contains(QRegularExpression("[A-Za-z]{2}"));
        });
        texts.removeDuplicates();
        QVERIFY2(texts.isEmpty(), qPrintable(texts.join('\n')));
    }

    void aRunInGermanGivesTheSameRecord()
    {
        const QByteArray scenario = "job: orders\nstubs: {ingest: {values: {count: 1}}, report: {fail_attempts: all}}\n"
                                    "force_conditions: {check: true}\ndisable: [audit]\n";
        QList<QJsonValue> records;
        for (const QString &language : QStringList{"en", "de"}) {
            QTranslator translator;
            QVERIFY(translator.load(":/translations/flowbench_" + language));
            QApplication::installTranslator(&translator);
            WindowDriver user;
            QVERIFY(user.open());
            QCOMPARE(user.find<QAction>("saveAction")->iconText(),
                     language == "de" ? QString("Szenario speichern") : QString("Save scenario"));
            user.window.workbench().document().editText(scenario);
            user.trigger("runAction");
            QVERIFY(user.waitForRunEnd());
            const RunRecord *record = user.window.workbench().shown().record();
            QVERIFY(record && record->tasks["report"].error);
            records.append(withoutKeys(recordJson(*record)["tasks"], [](const QString &key) {
                return key.endsWith("_ms") || key == "trace" || key == "details";
            }));
        }
        QCOMPARE(compactJson(records.last()), compactJson(records.first()));
    }
};

FLOWBENCH_TEST(LanguageTest)
#include "language_test.moc"
