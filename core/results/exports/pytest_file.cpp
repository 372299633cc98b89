#include "core/results/exports/pytest_draft.h"

#include "core/model/jobs/reference_values.h"
#include "core/model/scenario/values.h"
#include "core/results/exports/resource_text.h"
#include "core/run/deploy/deployment.h"

#include <array>
#include <map>

namespace flowbench {

namespace {

using yaml::Node;

/// Gathers the imports of the helpers and of the test, in the order that isort wants.
class Imports {
public:
    /// Collects the imports at the top of `source`, and returns the rest of it.
    QString takeFrom(const QString &source)
    {
        QStringList lines = source.split(u'\n');
        while (!lines.isEmpty()
               && (lines.first().isEmpty() || lines.first().startsWith(u"import ")
                   || lines.first().startsWith(u"from "))) {
            const QString line = lines.takeFirst();
            if (!line.isEmpty())
                add(line.section(u' ', 1, 1), line.section(u' ', 3).split(u", "_s, Qt::SkipEmptyParts));
        }
        return lines.join(u'\n').trimmed();
    }

    void add(const QString &module, const QStringList &names = {})
    {
        const bool isInstalled = module.startsWith(u"pytest") || module.startsWith(u"databricks");
        m_names[{isInstalled, !names.isEmpty(), module}] += names;
    }

    [[nodiscard]] QString text() const
    {
        std::array<QStringList, 2> groups;
        for (auto [place, names] : m_names) {
            const auto &[isInstalled, hasNames, module] = place;
            names.sort();
            names.removeDuplicates();
            groups.at(isInstalled ? 1 : 0)
                .append(hasNames ? u"from %1 import %2"_s.arg(module, names.join(u", ")) : u"import "_s + module);
        }
        return groups[0].join(u'\n') + u"\n\n"_s + groups[1].join(u'\n');
    }

private:
    std::map<std::tuple<bool, bool, QString>, QStringList> m_names;
};

class TestWriter {
public:
    explicit TestWriter(ExportDraft &draft)
        : m_draft(draft), m_scenario(draft.scenario), m_spec(draft.spec), m_test{draft}
    {
    }

    [[nodiscard]] QString text()
    {
        noteDifferences();
        planStubs();
        // The assertions decide which values the copy has to capture, so they are tried first.
        PytestDraft trial = m_test;
        for (const StepSpec &step : m_spec.steps)
            addAssertions(trial, step);
        m_test.capturedValues = trial.capturedValues;
        const QString body = testBody();
        const QString fixture = lakeflowFixture();

        QStringList parts{
            u"# The file goes anywhere in the bundle's folder.\nBUNDLE = next(p for p in Path(__file__).resolve().parents if any(p.glob(\"databricks.y*\")))"_s};
        QStringList fixtures{u"lakeflow"_s};
        if (m_usesScratch)
            fixtures.append(u"scratch"_s);
        if (m_test.helpers.contains(u"warehouse"_s))
            fixtures.append(u"warehouse"_s);
        parts << u"def test_%1(%2):\n%3"_s.arg(m_draft.identifier(), fixtures.join(u", "), body) << fixture;
        if (m_usesScratch)
            parts
                << u"@pytest.fixture\ndef scratch(lakeflow):\n    with lakeflow.schema(os.environ.get(\"SCRATCH_CATALOG\", \"main\")) as name:\n        yield name"_s;
        for (const QString &helper : {u"stubs"_s, u"warehouse"_s, u"datasets"_s, u"like"_s}) {
            if (m_test.helpers.contains(helper))
                parts.append(m_imports.takeFrom(resourceText(helper + u".py"_s)));
        }
        m_imports.takeFrom(
            u"from pathlib import Path\nimport pytest\nfrom pytest_databricks_lakeflow import Lakeflow"_s);
        if (m_usesScratch)
            m_imports.add(u"os"_s);
        m_draft.remarks.removeDuplicates();
        return m_draft.header() + u"\n\n"_s + m_imports.text() + u"\n\n"_s + parts.join(u"\n\n\n") + u'\n';
    }

private:
    /// Returns a key as written, without Flowbench's built-in default, because the plugin has its own defaults.
    [[nodiscard]] Node written(const QString &key) const { return m_scenario.at({key}); }

    void noteDifferences()
    {
        m_draft.remarks.append(
            Tr::tr("It deploys the target '%1' and runs on that workspace's data, rather than in a fresh sandbox.")
                .arg(m_draft.bundle.target));
        m_draft.omitUnsupportedKeys(&ScenarioKey::inPytest);
        if (!m_scenario.runsPipelineAlone() && !m_spec.configuration.isEmpty())
            m_draft.omit({u"configuration"_s}, Tr::tr("the plugin takes this only for a pipeline that runs alone"));
        if (m_spec.isStrict)
            m_draft.remarks.append(Tr::tr("A real workspace supplies nothing that is missing, as with strict: true."));
        if (written(u"keep"_s).hasValue())
            m_draft.remarks.append(Tr::tr("The plugin's own settings decide which copies stay, not 'keep'."));
        if (written(u"children"_s).text() != u"copy" && !calledJobs(m_draft.copy.settings).isEmpty())
            m_draft.remarks.append(Tr::tr("Child jobs run as they are deployed, notifications included."));
        if (!m_draft.copy.pipelines.isEmpty() && !m_spec.schema && !m_scenario.runsPipelineAlone()) {
            if (written(u"pipelines"_s).text() == u"copy")
                m_draft.omit({u"pipelines"_s}, Tr::tr("the plugin copies a pipeline only into another schema"));
            m_draft.remarks.append(Tr::tr("Pipeline tasks update the deployed pipelines."));
        }
    }

    /// The plugin's stubs lose their edges, cannot be disabled and only set values. Other stubs use the `stubs` helper.
    void planStubs()
    {
        const Job running(m_draft.copy.settings);
        const QStringList underTest = m_scenario.taskUnderTest();
        for (const auto &[key, stub] : m_draft.copy.stubs.asKeyValueRange()) {
            // A folder default may stub a task that is not in this copy, as in a test of a single other task.
            if (!running.taskOrBodyForKey(key))
                continue;
            if (m_scenario.runsPipelineAlone()) {
                m_draft.omit({u"stubs"_s, key}, Tr::tr("the plugin updates this pipeline without a task"));
                continue;
            }
            const Node given = m_spec.stubs[key];
            const Task *task = m_draft.copy.outline.taskForKey(key);
            const bool isAbove = task && !underTest.isEmpty() && key != underTest.first();
            const bool isRoot = task && underTest.isEmpty() && task->dependsOn.isEmpty() && !task->disabled;
            QStringList keys = given.keys();
            keys.removeIf([](const QString &name) { return name == u"values" || name == u"rows"; });
            if (keys.isEmpty() && (isAbove || isRoot)) {
                m_test.pluginStubs.append(key);
                m_upstream.append(pluginStub(given, stub).after(Py::text(key).line() + u": "_s));
                continue;
            }
            if (isAbove || stub.rows) {
                m_draft.omit(
                    {u"stubs"_s, key},
                    Tr::tr(
                        "only a stub without edges can have rows, and above a task under test only rows and values"));
                continue;
            }
            if (isInHelperJob(key)) {
                m_draft.omit({u"stubs"_s, key},
                             Tr::tr("it would also replace the task of that key in a set-up or teardown job"));
                continue;
            }
            m_test.helpers.insert(u"stubs"_s);
            QList<Py> arguments{Py::code(u"lakeflow"_s), Py::code(u"settings"_s), Py::text(key)};
            for (const auto &[name, value] : given.entries()) {
                const bool isTime = name.text() == u"sleep_seconds";
                arguments.append((isTime ? Py::of(*secondsOf(value)) : Py::of(value, name.text() == u"output"))
                                     .after(name.text() + u'='));
            }
            m_ownStubs.append(Py::call(u"stub"_s, arguments));
        }
    }

    [[nodiscard]] bool isInHelperJob(const QString &task) const
    {
        return std::ranges::any_of(m_spec.helperJobs(), [&](const QString &job) {
            return Job(m_draft.bundle.jobSettings(job)).taskOrBodyForKey(task) != nullptr;
        });
    }

    [[nodiscard]] Py pluginStub(const Node &given, const Stub &stub)
    {
        const Py values = Py::of(given[u"values"].isMap() ? given[u"values"] : Node::map());
        if (!stub.rows)
            return values;
        const QJsonArray rows = outputRows(*stub.rows);
        QJsonObject outputs{{u"rows"_s, rows}};
        for (const QString &column : rows.isEmpty() ? QStringList() : stub.rows->columns) {
            outputs.insert(u"first_row", rows.first());
            outputs.insert(u"first_row."_s + column, rows.first()[column].toString());
        }
        m_imports.add(u"pytest_databricks_lakeflow"_s, {u"Stub"_s});
        return Py::call(u"Stub"_s, {values.after(u"values="_s), Py::of(outputs).after(u"outputs="_s)});
    }

    [[nodiscard]] Py copyCall()
    {
        QList<Py> arguments{Py::text(m_scenario.taskUnderTest().isEmpty() ? m_scenario.job() : m_spec.task)};
        const QList<Py> controls = taskControls(m_draft);
        if (m_scenario.runsPipelineAlone()) {
            const QJsonObject own = m_draft.bundle.resourceSettings(u"pipelines"_s, m_scenario.job());
            const QString schema =
                own[u"catalog"].toString() + u'.' + own[u"schema"].toString(own[u"target"].toString());
            if (!m_spec.schema && (schema.contains(u"${") || schema.startsWith(u'.')))
                m_draft.omit({u"pipeline"_s}, Tr::tr("the plugin needs the name of a schema for the copy; set schema"));
            arguments.append(Py::text(m_spec.schema.value_or(schema)).after(u"schema="_s));
            passIfSet(arguments, u"configuration"_s, written(u"configuration"_s));
            return Py::call(u"lakeflow.pipeline"_s, arguments);
        }
        const bool isWholeJob = m_scenario.taskUnderTest().isEmpty();
        passIfSet(arguments, u"params"_s, m_spec.steps.first().params);
        arguments += controls;
        Node trigger;
        for (const auto &[path, field] : triggerFields(m_scenario).toStdMap())
            trigger.set(path, Node::scalar(m_scenario.at(field).isScalar() ? m_scenario.at(field).text()
                                                                           : jsonText(m_scenario.at(field))));
        passIfSet(arguments, u"trigger"_s, trigger);
        if (!m_upstream.isEmpty())
            arguments.append(Py::map(m_upstream).after(u"upstream_task_values="_s));
        Node captured;
        for (const auto &[task, keys] : m_test.capturedValues.asKeyValueRange())
            captured.set(task, listNode(keys));
        passIfSet(arguments, u"capture_task_values"_s, isWholeJob ? captured : captured.entries().value(0).value);
        if (!m_draft.copy.pipelines.isEmpty() && m_spec.schema && m_spec.copiesPipelines)
            arguments << Py::code(u"pipelines=\"copy\""_s) << Py::text(*m_spec.schema).after(u"schema="_s);
        if (!m_draft.copy.steps.first().queryFiles.isEmpty() || written(u"saved_queries"_s).text() == u"inline")
            arguments.append(Py::code(u"saved_queries=\"inline\""_s));
        return Py::call(isWholeJob ? u"lakeflow.job"_s : u"lakeflow.task"_s, arguments);
    }

    [[nodiscard]] Py runCall(const StepSpec &step, const QStringList &only)
    {
        const bool isPipeline = m_scenario.runsPipelineAlone();
        QList<Py> arguments;
        if (!step.field.isEmpty())
            passIfSet(arguments, u"params"_s, step.params);
        if (!isPipeline && !only.isEmpty())
            arguments.append(Py::texts(only).after(u"only="_s));
        // A folder's default may be meant for other jobs, and the plugin would refuse it.
        const Job &job = m_draft.copy.outline;
        if (job.hasTaskOfKind(TaskKind::Dbt))
            passIfSet(arguments, u"dbt_commands"_s, listNode(step.dbtCommands));
        for (const auto &[key, value] : (job.hasTaskOfKind(TaskKind::Pipeline) ? step.refresh : Node()).entries()) {
            const QString name = key.text();
            if (name == u"validate_only" || (isPipeline && (name.contains(u"flow") || name.contains(u"checkpoint"))))
                m_draft.omit(step.field + JsonPath{u"refresh"_s, name}, Tr::tr("the plugin has no such option"));
            else
                passIfSet(arguments, name,
                          name.endsWith(u"selection") ? listNode(textsOf(value)) : nodeFor(*booleanOf(value)),
                          name.endsWith(u"selection"));
        }
        for (const auto &[key, seconds] :
             {std::pair(u"timeout"_s, m_spec.timeoutSeconds), {u"stop_after"_s, m_spec.stopAfterSeconds}}) {
            if (!seconds)
                continue;
            if (key == u"timeout" ? step.expect[u"result"].text() == u"TIMEDOUT" : isPipeline) {
                m_draft.omit({key}, Tr::tr("the plugin cannot end this run so"));
                continue;
            }
            m_imports.add(u"datetime"_s, {u"timedelta"_s});
            arguments.append(Py::code(u"%1=timedelta(seconds=%2)"_s.arg(key, plainText(*seconds))));
        }
        return Py::call(u"run = copy.run"_s, arguments);
    }

    [[nodiscard]] QString testBody()
    {
        PyBlock &body = m_test.body;

        addGiven(m_test, m_spec.steps.first());
        addTeardown(m_test);
        body.addBlankLine();
        body.open(copyCall().after(u"with "_s), u" as copy:"_s);
        for (const StepSpec &step : m_spec.steps) {
            body.addBlankLine();
            if (!step.field.isEmpty())
                addGiven(m_test, step);
            body.add(runCall(step, m_draft.copy.steps[step.number].only));
            addAssertions(m_test, step);
        }
        m_usesScratch = m_scenario.usesScratch();
        return body.text();
    }

    [[nodiscard]] QString lakeflowFixture()
    {
        QList<Py> arguments{Py::code(u"bundle_root=BUNDLE"_s), Py::text(m_draft.bundle.target).after(u"target="_s)};
        // These arguments are set before the test's scratch schema exists, so they cannot use it.
        const auto passFixed = [&](const QString &name, const Node &value, bool asText = true) {
            if (jsonText(value).contains(u"${scratch"))
                m_draft.omit({name}, Tr::tr("the plugin sets this before there is a scratch schema"));
            else
                passIfSet(arguments, name, value, asText);
        };
        for (const QString &key : {u"variables"_s, u"side_effects"_s, u"environments"_s})
            passFixed(key, written(key));
        passFixed(u"extra_dependencies"_s, listNode(m_spec.extraDependencies));
        for (const QString &key : {u"queue"_s, u"disable_auto_optimization"_s}) {
            if (const std::optional<bool> value = booleanOf(written(key)))
                passFixed(key, nodeFor(*value), false);
        }
        if (written(u"children"_s).text() == u"refuse")
            passFixed(u"children"_s, written(u"children"_s));
        passFixed(u"permissions"_s, nodeFor(m_draft.copy.settings.value(u"access_control_list").toArray()));
        if (const QJsonObject runAs = m_draft.copy.settings.value(u"run_as").toObject();
            !runAs.isEmpty() && m_spec.runAs.text() != u"keep") {
            m_imports.add(u"databricks.sdk.service"_s, {u"jobs"_s});
            arguments.append(Py::call(u"run_as=jobs.JobRunAs.from_dict"_s, {Py::of(runAs)}));
        } else {
            passFixed(u"run_as"_s, m_spec.runAs);
        }
        if (m_test.readsNotebooks)
            arguments.append(Py::code(u"notebook_export=\"always\""_s));
        if (m_test.readsDbtResults)
            arguments.append(Py::code(u"dbt_artifacts=True"_s));

        PyBlock fixture;
        fixture.add(Py::code(u"@pytest.fixture(scope=\"module\")"_s));
        fixture.open(Py::code(u"def lakeflow()"_s));
        if (m_ownStubs.isEmpty()) {
            fixture.add(Py::call(u"return Lakeflow"_s, arguments));
            return fixture.text();
        }
        if (jsonText(m_spec.stubs).contains(u"${scratch")) {
            m_draft.omit({u"stubs"_s}, Tr::tr("the plugin sets this before there is a scratch schema"));
            m_ownStubs = {Py::code(u"raise NotImplementedError"_s)};
        }
        fixture.open(Py::code(u"def add_stubs(settings, _)"_s));
        for (const Py &stub : std::as_const(m_ownStubs))
            fixture.add(stub);
        fixture.close();
        fixture.addBlankLine();
        fixture.add(Py::call(u"lakeflow = Lakeflow"_s, arguments << Py::code(u"modify_settings=add_stubs"_s)));
        fixture.add(Py::code(u"return lakeflow"_s));
        return fixture.text();
    }

    ExportDraft &m_draft;
    const Scenario &m_scenario;
    const ScenarioSpec &m_spec;
    PytestDraft m_test;
    Imports m_imports;
    QList<Py> m_upstream;
    QList<Py> m_ownStubs;
    bool m_usesScratch = false;
};

} // namespace

QString pytestFile(ExportDraft &draft)
{
    return TestWriter(draft).text();
}

} // namespace flowbench
