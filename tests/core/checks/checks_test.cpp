#include "core/model/checks/checks.h"
#include "core/model/checks/reports.h"
#include "core/model/jobs/cron.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

/// "file:line rule" of each finding in a job whose settings start on line 5. Its task `a` runs `code`.
QStringList findingsFor(const QString &settings, const QString &code = {})
{
    const QString job = "      tasks:\n      - {task_key: a, notebook_task: {notebook_path: a.py}}\n      "
                        + QString(settings).replace('\n', "\n      ");
    const test::TempFolder folder(
        {{"databricks.yml", ("bundle: {name: b}\nresources:\n  jobs:\n    j:\n" + job).toUtf8()},
         {"a.py", "# Databricks notebook source\n" + code.toUtf8()}});
    QStringList found;
    for (const Diagnostic &finding : withoutSilenced(checkBundle(loadBundle({folder.path()})), folder.path()))
        found.append(finding.location.file + ':' + QString::number(finding.location.line) + ' ' + finding.rule);
    return found;
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void settings_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("rule");
        const auto book = [](const QString &inKind, const QString &inTask) -> QString {
            return "- {task_key: b, notebook_task: {notebook_path: a.py" + inKind + '}' + inTask + '}';
        };
        const QList<std::pair<QString, QString>> rows{
            {book("", ", depends_on: [{task_key: z}]"), "unknown-task"},
            {book("", ", depends_on: [{task_key: b}]"), "cycle"},
            {book("", ", depends_on: [{task_key: a, outcome: 'true'}]"), "outcome"},
            {book("", ", run_job_task: {job_id: 1}"), "task-kind"},
            {book("", ", job_cluster_key: none"), "compute"},
            {book(", base_parameters: {p: '{{jobs.id}}'}", ""), "unknown-namespace"},
            {book(", base_parameters: {p: x}", "") + "\nparameters: [{name: p, default: y}]", "hidden-parameter"},
            {"- {task_key: b, notebook_task: {notebook_path: gone.py}}", "missing-file"},
            {"- {task_key: b, run_job_task: {job_id: '${resources.jobs.j.id}'}}", "job-cycle"},
            {"- {task_key: b, condition_task: {op: EQUAL_TO, left: '{{job.parameters.p}}', right: '1'}}\nparameters: "
             "[{name: p, default: '1.0'}]",
             "number-equality"},
            {"schedule: {quartz_cron_expression: '0 0 6 * * ?', timezone_id: Europe/Berln}", "schedule"}};
        for (const auto &[settings, rule] : rows)
            QTest::newRow(qPrintable(rule)) << settings << rule;
    }

    void settings()
    {
        QFETCH(QString, settings);
        QFETCH(QString, rule);
        QCOMPARE(findingsFor(settings), QStringList{"databricks.yml:7 " + rule});
        QCOMPARE(findingsFor(settings.replace(QRegularExpression("(\n|$)"), " # flowbench: ignore[" + rule + "]\\1")),
                 QStringList());
    }

    void code_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("finding");
        const QList<std::pair<const char *, const char *>> rows{
            {"dbutils.widgets.get('day')", "a.py:2 unset-widget"},
            {"dbutils.jobs.taskValues.get('a', 'n')", "a.py:2 unset-value"},
            {"dbutils.widgets.text('day', '1')\ndbutils.widgets.get('day')", ""},
            {"for name in ['day']:\n    dbutils.widgets.text(name, '')\ndbutils.widgets.get('day')", ""},
            {"dbutils.widgets.get('d' + input())", ""},
            {"try:\n    dbutils.widgets.get('day')\nexcept Exception:\n    pass", ""},
            {"# dbutils.widgets.get('day')", ""},
            {"dbutils.jobs.taskValues.get('a', 'n', default=1)", ""}};
        for (const auto &[code, finding] : rows)
            QTest::newRow(code) << QString::fromUtf8(code) << QString::fromUtf8(finding);
    }

    void code()
    {
        QFETCH(QString, code);
        QFETCH(QString, finding);
        QCOMPARE(findingsFor({}, code).join('|'), finding);
    }

    void cronFollowsQuartz()
    {
        for (const char *sound :
             {"0 0/15 8-18 ? * MON-FRI", "0 0 12 L * ?", "0 0 12 ? * 6#3 2030", "0 0 12 15W JAN,jul ?"})
            QCOMPARE(cronFault(QString::fromUtf8(sound)).value_or(QString()), "");
        for (const char *wrong :
             {"0 6 * * *", "0 0 6 * * *", "0 60 6 * * ?", "0 0 6 ? * 0", "0 0 6 ? * ?", "0 0 6 32 * ?"})
            QVERIFY2(cronFault(QString::fromUtf8(wrong)), wrong);
    }

    void reportsKeepUsersTextAsText()
    {
        const Diagnostic finding{Diagnostic::Level::Warning, "100%\n::error::x", {"a b,c.yml", 3, 4}, "cycle"};
        QCOMPARE(githubAnnotation(finding), "::warning file=a b%2Cc.yml,line=3,col=4,title=cycle::100%25%0A::error::x");
        const QJsonValue result = QJsonValue(sarifLog({finding}))["runs"][0]["results"][0];
        QCOMPARE(result["ruleId"], "cycle");
        QCOMPARE(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b%2Cc.yml");
        QCOMPARE(result["locations"][0]["physicalLocation"]["region"]["startLine"], 3);
    }
};

FLOWBENCH_TEST(ChecksTest)
#include "checks_test.moc"
