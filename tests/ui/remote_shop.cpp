#include "remote_shop.h"

namespace flowbench::test {
namespace {

constexpr const char *bundleFile = R"(bundle: {name: shop}
targets:
  dev: {default: true, mode: development}
  prod: {mode: production, workspace: {root_path: /Workspace/Shared/prod}}
resources:
  jobs:
    checks:
      parameters: [{name: word, default: a}]
      tasks:
        - task_key: first
          condition_task: {op: EQUAL_TO, left: "{{job.parameters.word}}", right: a}
        - task_key: second
          depends_on: [{task_key: first, outcome: "true"}]
          condition_task: {op: EQUAL_TO, left: a, right: b}
    gated:
      name: <b>Gated</b>
      parameters: [{name: gate, default: /}]
      tasks:
        - {task_key: wait, notebook_task: {notebook_path: wait.py}, disable_auto_optimization: true}
    publish:
      tasks:
        - task_key: first
          condition_task: {op: EQUAL_TO, left: a, right: a}
        - task_key: write
          depends_on: [{task_key: first, outcome: "true"}]
          notebook_task: {notebook_path: write.py}
    refresh:
      tasks:
        - {task_key: update, pipeline_task: {pipeline_id: "${resources.pipelines.gold.id}"}}
        - {task_key: read, depends_on: [{task_key: update}], notebook_task: {notebook_path: read.py}}
  pipelines:
    gold: {name: gold, catalog: sales, schema: gold, serverless: true, libraries: [{file: {path: gold.sql}}]}
)";

// It holds its task until the file exists.
constexpr const char *waitNotebook = R"(# Databricks notebook source
import os, time
print("waiting")
while not os.path.exists(dbutils.widgets.get("gate")): time.sleep(0.05)
dbutils.jobs.taskValues.set("rows", 3)
dbutils.jobs.taskValues.set(os.name, 4)
)";

constexpr const char *writeNotebook = R"(# Databricks notebook source
spark.range(3).write.saveAsTable("sales.gold.totals")
)";

} // namespace

void RemoteShop::initTestCase()
{
    m_home.emplace();
    m_databricks.emplace();
    for (const QString &scheme : QStringList{"http", "https", "file"})
        QDesktopServices::setUrlHandler(scheme, this, "openPage");
}

void RemoteShop::cleanupTestCase()
{
    for (const QString &scheme : QStringList{"http", "https", "file"})
        QDesktopServices::unsetUrlHandler(scheme);
    m_databricks.reset();
    m_home.reset();
}

void RemoteShop::init()
{
    m_pages.clear();
    m_user = std::make_unique<WindowDriver>(QMap<QString, QByteArray>{
        {"databricks.yml", bundleFile},
        {"wait.py", waitNotebook},
        {"write.py", writeNotebook},
        {"read.py", "# Databricks notebook source\nspark.table(\"sales.gold.days\").show()\n"},
        {"gold.sql", "CREATE MATERIALIZED VIEW days AS SELECT 1 AS n\n"}});
    QVERIFY(m_user->open("checks"));
    QTRY_VERIFY(!bench().choice().profiles().isEmpty());
}

void RemoteShop::cleanup()
{
    m_databricks->setFrozen(false);
    m_user.reset();
    m_databricks->dropSilentCalls();
}

void RemoteShop::choose(const QString &entry) const
{
    auto *box = m_user->find<QComboBox>("workspaceBox");
    QVERIFY(box->isEnabled() && box->findText(entry) >= 0);
    box->setCurrentText(entry);
    emit box->activated(box->currentIndex());
}

bool RemoteShop::openSheet() const
{
    m_user->click("runButton");
    return QTest::qWaitFor(
        [this] {
            const auto *sheet = m_user->window.findChild<QDialog *>("runSheet");
            return sheet && sheet->isVisible() && !m_user->text("obstacleLabel").startsWith("Reviewing");
        },
        patienceMs);
}

bool RemoteShop::startRun() const
{
    if (!openSheet())
        return false;
    m_user->click("runRemotelyButton");
    return bench().runs().isRunning();
}

void RemoteShop::writeScenario(const QByteArray &text) const
{
    bench().document().editText(text);
    QVERIFY(!bench().document().fault());
    QTRY_VERIFY(!bench().openBundle().watcher().isLoading());
}

} // namespace flowbench::test
