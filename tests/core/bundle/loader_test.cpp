#include "core/model/bundle/bundle.h"
#include "support/json_text.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::json;
using test::TempFolder;

namespace {

constexpr const char *head = "bundle: {name: mill}\n";
constexpr const char *notebook = "# Databricks notebook source\n";

Bundle load(const TempFolder &folder, LoadOptions options = {.environment = {}})
{
    options.start = folder.path(options.start);
    options.user = "miller.one@example.com";
    return loadBundle(options);
}

QString report(const Bundle &bundle)
{
    QStringList lines;
    for (const Diagnostic &diagnostic : bundle.diagnostics)
        lines.append(diagnostic.text());
    return lines.join('\n');
}

} // namespace

class LoaderTest : public QObject {
    Q_OBJECT

private slots:
    void aTargetMergesIntoAnIncludedJob()
    {
        const TempFolder folder({{"databricks.yml", QByteArray(head) + R"(include: [jobs/*.yml]
targets:
  test:
    mode: development
    resources: {jobs: {grind: {tasks: [{task_key: sift, max_retries: "2"}]}}}
)"},
                                 {"jobs/grind.yml", R"(resources:
  jobs:
    grind:
      name: Grind
      tasks:
        - task_key: sift
          notebook_task: {notebook_path: ../src/sift.py, base_parameters: {mesh: 0.50}}
        - {task_key: bag, condition_task: {op: EQUAL_TO, left: "${bundle.target}", right: b}}
)"},
                                 {"src/sift.py", notebook}});
        const Bundle bundle = load(folder, {.start = "src", .environment = {}});
        QCOMPARE(report(bundle), "");
        const QJsonObject job = bundle.jobSettings("grind");
        QCOMPARE(job["name"], "[dev miller_one] Grind");
        QCOMPARE(job["tasks"], json(R"([
            {'task_key': 'bag', 'condition_task': {'op': 'EQUAL_TO', 'left': 'test', 'right': 'b'}},
            {'task_key': 'sift', 'max_retries': 2, 'notebook_task': {'base_parameters': {'mesh': '0.5'},
             'notebook_path': '/Workspace/Users/miller.one@example.com/.bundle/mill/test/files/src/sift'}}])"));

        const JsonPath sift{"resources", "jobs", "grind", "tasks", "1"};
        QCOMPARE(bundle.locate(sift + JsonPath{"max_retries"}).file, "databricks.yml");
        QCOMPARE(bundle.locate(sift + JsonPath{"notebook_task", "notebook_path"}).text(), "jobs/grind.yml:7:42");
        QCOMPARE(bundle.localFile(bundle.filePath + "/src/sift"), folder.path("src/sift.py"));
    }

    void variablesFollowTheirPrecedence()
    {
        const TempFolder folder(
            {{"databricks.yml", QByteArray(head) + R"(variables:
  a: {default: default}
  b: {default: default}
  c: {default: default}
  d: {default: default}
  e: {default: default}
  found: {lookup: {warehouse: Main}}
targets: {only: {variables: {a: target, b: target, c: target, d: target}}}
resources: {jobs: {j: {name: "${var.a} ${var.b} ${var.c} ${var.d} ${var.e}"}}}
)"},
             {".databricks/bundle/only/variable-overrides.json", R"({"a": "file", "b": "file", "c": "file"})"}});
        LoadOptions options{.variables = {{"a", "flag"}}, .environment = {}};
        options.environment.insert("BUNDLE_VAR_a", "environment");
        options.environment.insert("BUNDLE_VAR_b", "environment");
        const Bundle bundle = load(folder, options);
        QCOMPARE(report(bundle), "");
        QCOMPARE(bundle.jobSettings("j")["name"], "flag environment file target default");
    }

    void faults_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *name, const char *text, int line, const char *cause) {
            QTest::newRow(name) << QByteArray(head) + text << QString("databricks.yml:%1:").arg(line)
                                << QString::fromUtf8(cause);
        };
        row("misspelt variable", "variables: {flour: {default: a}}\nresources: {jobs: {j: {name: '${var.fluor}'}}}", 3,
            "Did you mean 'flour'?");
        row("misspelt field", "resources:\n  jobs:\n    j: {timeout_secnods: 3}", 4, "Did you mean 'timeout_seconds'?");
        row("no value", "variables:\n  flour: {description: Kind}", 3, "flour");
        row("cycle", "variables:\n  a: {default: '${var.a}'}", 3, "var.a");
        row("missing include", "include:\n  - gone.yml", 3, "gone.yml");
        row("missing notebook",
            "resources: {jobs: {j: {tasks: [{task_key: t,\n  notebook_task: {notebook_path: n.py}}]}}}", 3, "n.py");
    }

    void faults()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, place);
        QFETCH(QString, cause);
        const QString told = report(load(TempFolder({{"databricks.yml", text}})));
        QVERIFY2(told.startsWith(place) && told.contains(cause), qPrintable(told));
    }

    void aBrokenIncludeSparesTheOtherJobs()
    {
        const Bundle bundle = load(TempFolder({{"databricks.yml", QByteArray(head) + "include: ['*.job.yml']"},
                                               {"a.job.yml", "resources:\n  jobs: [\n"},
                                               {"b.job.yml", "resources: {jobs: {whole: {name: Whole}}}"}}));
        QVERIFY(hasErrors(bundle.diagnostics));
        QCOMPARE(bundle.diagnostics.first().location.file, "a.job.yml");
        QCOMPARE(bundle.jobKeys(), QStringList{"whole"});
    }

    void openingRunsNoneOfTheBundlesCode()
    {
        const TempFolder folder;
        folder.write("databricks.yml",
                     QByteArray(head) + "python: {resources: ['made:load']}\nexperimental: {scripts: {preinit: touch "
                         + folder.path("ran").toUtf8() + "}}\nresources: {jobs: {plain: {name: P}}}");
        const Bundle bundle = load(folder);
        QCOMPARE(bundle.omissions.size(), 2);
        QCOMPARE(bundle.jobKeys(), QStringList{"plain"});
        QVERIFY(!QFile::exists(folder.path("ran")));
    }

    void referencesCannotMultiplyWithoutEnd()
    {
        QString text = "variables:\n  v0: {default: xxxxxxxx}\n";
        for (int level = 1; level < 60; ++level)
            text += QString("  v%1: {default: '${var.v%2}${var.v%2}'}\n").arg(level).arg(level - 1);
        QVERIFY(hasErrors(load(TempFolder({{"databricks.yml", QByteArray(head) + text.toUtf8()}})).diagnostics));
    }
};

FLOWBENCH_TEST(LoaderTest)
#include "loader_test.moc"
