#include "core/scenario/make_copy.h"
#include "core/scenario/scenario_file.h"
#include "support/json_text.h"
#include "support/temp_folder.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::json;

namespace {

constexpr auto config = R"(bundle: {name: b}
resources:
  jobs:
    j:
      parameters: [{name: day, default: "1"}]
      schedule: {quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC}
      email_notifications: {on_failure: [team@example.com]}
      tasks:
        - task_key: a_book
          email_notifications: {on_start: [team@example.com]}
          notebook_task: {notebook_path: /n, base_parameters: {keep: k, how: "{{job.trigger.type}}"}}
        - task_key: b_gate
          depends_on: [{task_key: a_book}]
          condition_task: {op: LESS_THAN, left: "{{tasks.a_book.values.n}}", right: "1"}
        - task_key: c_loop
          for_each_task:
            inputs: "[1]"
            task:
              task_key: wheel
              existing_cluster_id: any
              python_wheel_task: {package_name: p, entry_point: e, named_parameters: {a: b}}
        - {task_key: d_call, run_job_task: {job_id: "${resources.jobs.arrival.id}"}}
    arrival:
      trigger: {file_arrival: {url: /Volumes/a/b/c/}}
      parameters: [{name: from, default: "{{job.trigger.file_arrival.location}}"}]
      tasks: [{task_key: load, notebook_task: {notebook_path: /n}}]
)";

} // namespace

class MakeCopyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_bundle = loadBundle({m_folder.path()});
        QVERIFY(m_bundle.diagnostics.isEmpty());
    }

    void aPlainCopyHasNoSideEffects()
    {
        const QJsonValue settings = copy("job: j").settings;
        for (const char *key : {"schedule", "email_notifications", "deployment", "edit_mode"})
            QVERIFY2(settings[QLatin1String(key)].isUndefined(), key);
        QVERIFY(settings["tasks"][0]["email_notifications"].isUndefined());
        QVERIFY(settings["tasks"][0]["disable_auto_optimization"].toBool());
    }

    void controlsChangeTheSettings()
    {
        const JobCopy made = copy("job: j\nparams: {day: 2}\ndisable: [d_call]\ntrigger: {type: table}\n"
                                  "task_params: {a_book: {new: n}, wheel: [x]}\nforce_conditions: {b_gate: false}\n"
                                  "for_each_inputs: {c_loop: ['{{{x}}']}");
        QVERIFY(made.problems.isEmpty());
        QCOMPARE(made.jobParameters, TextMap({{"day", "2"}}));
        const QJsonValue tasks = made.settings["tasks"];
        QCOMPARE(tasks[0]["notebook_task"]["base_parameters"], json("{'keep': 'k', 'new': 'n', 'how': 'table'}"));
        QCOMPARE(tasks[1]["condition_task"], json("{'op': 'EQUAL_TO', 'left': 'false', 'right': 'true'}"));
        QCOMPARE(tasks[2]["for_each_task"]["inputs"].toString(), "[\"{\\u007b\\u007bx}}\"]");
        QCOMPARE(tasks[2]["for_each_task"]["task"]["python_wheel_task"],
                 json("{'package_name': 'p', 'entry_point': 'e', 'parameters': ['x']}"));
        QVERIFY(tasks[3]["disabled"].toBool());
    }

    void aFileArrivalNeedsItsLocationOrAParameterInItsPlace()
    {
        const QList<TriggerReference> references = triggerReferences(Job(m_bundle.jobSettings("arrival")));
        QCOMPARE(references.value(0).example, "/Volumes/a/b/c/");
        QVERIFY(copy("job: arrival\nparams: {from: /x}").problems.isEmpty());
        const JobCopy made = copy("job: arrival\ntrigger: {file_arrival.location: /x}");
        QVERIFY(made.problems.isEmpty());
        QCOMPARE(made.settings["parameters"], json("[{'name': 'from', 'default': '/x'}]"));
    }

    void reports_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("pattern");
        const QList<std::pair<const char *, const char *>> rows{
            {"params: {dya: 1}", "^s.yml:2:10: error: .*Did you mean 'day'"},
            {"disable: [wheel]", "^s.yml:2:11: error: .*body of a loop"},
            {"task_params: {c_loop: {a: b}}", "^s.yml:2:15: error: .*takes no parameters"},
            {"task_params: {a_book: [a]}", "^s.yml:2:15: error: .*give a map"},
            {"task_params: {a_book: {day: 3}}", "^s.yml:2:24: warning: .*'day' wins"},
            {"task_params: {a_book: {p: '{{job.parameters.x}}'}}", "^s.yml:2:24: error: .*undefined job parameter"},
            {"force_conditions: {a_book: true}", "^s.yml:2:20: error: .*cannot be forced.*b_gate"},
            {"disable: [a_book]\nforce_conditions: {b_gate: true}", "^s.yml:3:20: error: .*disabling 'a_book'"},
            {"for_each_inputs: {c_loop: [1, {a: b}]}", "^s.yml:2:19: error: .*'c_loop' must be a list of either"},
            {"trigger: {time.hour: 1}", "^s.yml:2:11: error: .*does not read"},
            {"expect: {tasks: {a_boko: {}}}", "^s.yml:2:18: error: .*Did you mean 'a_book'"},
            {"expect: {tasks: {a_book: {outptu: null}}}", "^s.yml:2:27: error: .*Did you mean 'output'"},
            {"expect: {tasks: {a_book: {outcome: null}}}", "^s.yml:2:27: error: .*no field 'outcome'"},
            {"expect: {result: success}", "^s.yml:2:10: error: .*Did you mean 'SUCCESS'"},
            {"expect: {tables: {orders: null}}", "^s.yml:2:19: error: .*catalog.schema.table"},
            {"expect: {tasks: {c_loop: {iterations: [{stat: 1}]}}}", "^s.yml:2:41: error: .*Did you mean 'state'"},
            {"expect: {tasks: {d_call: {child: {tasks: {laod: null}}}}}", "^s.yml:2:43: error: .*Did you mean 'load'"},
            {"expect: {tasks: {a_book: {logs: {$contains: x}}}}", "^s.yml:2:34: error: .*cannot match with"}};
        for (const auto &[text, pattern] : rows)
            QTest::newRow(text) << "job: j\n" + QString::fromUtf8(text) << QString::fromUtf8(pattern);
        QTest::newRow("unset trigger") << QString("job: arrival")
                                       << QString("^databricks.yml:25:.*location: '/Volumes/a/b/c/'");
    }

    void reports()
    {
        QFETCH(QString, text);
        QFETCH(QString, pattern);
        const Diagnostics found = copy(text.toUtf8()).diagnostics();
        QCOMPARE(found.size(), 1);
        QVERIFY2(found[0].text().contains(QRegularExpression(pattern)), qPrintable(found[0].text()));
    }

private:
    [[nodiscard]] JobCopy copy(const QByteArray &text) const
    {
        const ScenarioFile file = parseScenario(text, "s.yml").value();
        return makeCopy(m_bundle, file.scenario, file.places);
    }

    test::TempFolder m_folder{{{"databricks.yml", config}}};
    Bundle m_bundle;
};

FLOWBENCH_TEST(MakeCopyTest)
#include "make_copy_test.moc"
