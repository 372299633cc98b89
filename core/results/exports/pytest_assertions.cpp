#include "core/results/exports/pytest_draft.h"

#include "core/model/jobs/parameters.h"
#include "core/model/scenario/matcher.h"
#include "core/model/scenario/values.h"
#include "core/run/deploy/deployment.h"

#include <QRegularExpression>

namespace flowbench {

namespace {

using yaml::Node;

/// The form in which the pytest plugin returns a value.
enum class Form { Text, Exact, Any };

/// A value in `expect`, with its path in the scenario.
struct Wanted {
    Node value;
    JsonPath field;

    [[nodiscard]] Wanted operator[](const QString &key) const { return {childOf(value, key), field + JsonPath{key}}; }
};

/// How the generated test refers to the run that an `expect` template describes.
struct RunAccess {
    QString name; ///< The name of the Python variable that holds the run.
    Job job;

    [[nodiscard]] bool isOwn() const { return name == u"run"; }
    [[nodiscard]] QString variable(const QString &kind) const { return name.chopped(3) + kind; }
};

QString quoted(const QString &text)
{
    return Py::text(text).line();
}

class AssertionWriter {
public:
    AssertionWriter(PytestDraft &test, const StepSpec &step) : m_test(test), m_draft(test.draft), m_step(step) {}

    void write()
    {
        const Wanted expect{m_step.expect, m_step.field + JsonPath{u"expect"_s}};
        if (m_draft.scenario.runsPipelineAlone())
            addPipelineAlone(expect);
        else
            addJob(expect);
        // A failing query fails the scenario, so queries without an expectation are run too.
        for (const QString &name : m_step.queries.keys()) {
            if (!expect.value[u"queries"].contains(name))
                m_test.body.add(query(name));
        }
    }

private:
    using Readers = QHash<QString, std::function<void(const Wanted &)>>;

    void addJob(const Wanted &expect)
    {
        if (!expect.value.contains(u"result"))
            m_test.body.add(Py::code(u"assert run.result_state == \"SUCCESS\", run.termination_message"_s));
        each(expect, runReaders({u"run"_s, m_draft.copy.outline}));
    }

    /// For a pipeline that runs alone, the variable `run` holds the plugin's pipeline update, not a job run.
    void addPipelineAlone(const Wanted &expect)
    {
        const auto addState = [this](const Wanted &state) {
            static const TextMap states{{u"SUCCESS"_s, u"COMPLETED"_s}, {u"FAILED"_s, u"FAILED"_s}};
            states.contains(state.value.text()) ? check(u"run.state"_s, {Node::scalar(states[state.value.text()])})
                                                : lack(state);
        };
        if (!expect.value.contains(u"result"))
            addState({Node::scalar(u"SUCCESS"_s)});
        const auto addTask = [&](const Wanted &task) {
            each(task, {{u"state"_s, addState},
                        {u"pipeline"_s, [this](const Wanted &update) { addUpdate(u"run"_s, update); }}});
        };
        Readers readers = dataReaders();
        readers.insert({{u"result"_s, addState}, {u"tasks"_s, [&](const Wanted &tasks) { each(tasks, {}, addTask); }}});
        each(expect, readers);
    }

    void lack(const Wanted &wanted) { m_draft.omit(wanted.field, Tr::tr("the plugin's results do not have this")); }

    /// Hands each key to its reader. `other` is for keys without one.
    void each(const Wanted &map, const Readers &readers, const std::function<void(const Wanted &)> &other = {})
    {
        if (!map.value.isMap() && !map.value.isMissing())
            return lack(map);
        for (const QString &key : map.value.keys()) {
            if (readers.contains(key))
                readers[key](map[key]);
            else if (other && !isOperator(key))
                other(map[key]);
            else
                lack(map[key]);
        }
    }

    [[nodiscard]] std::function<void(const Wanted &)> as(const QString &expression, Form form = Form::Text)
    {
        return [=, this](const Wanted &wanted) { check(expression, wanted, form); };
    }

    void check(const QString &expression, const Wanted &wanted, Form form = Form::Text)
    {
        static const QRegularExpression typed(uR"((?i)\A(true|false|-?[\d.]+(e[-+]?\d+)?)\z)"_s);
        const Node &value = wanted.value;
        const QJsonValue json = jsonValue(value);
        const QString start = u"assert "_s + expression;
        if (jsonText(value).contains(u"\"$since\":"))
            return m_draft.omit(wanted.field, Tr::tr("$since is about Flowbench's own version"));
        if (json.isNull() || (form == Form::Exact && json.isBool()))
            return m_test.body.add(Py::of(value).after(start + u" is "_s));
        const QList<Node> items = value.items();
        const bool isTextList = value.isList() && std::ranges::all_of(items, &Node::isScalar);
        const bool isPlain =
            form == Form::Text
                ? value.isScalar() || isTextList
                : value.isScalar() && (!value.text().contains(typed) || (form == Form::Exact && json.isDouble()));
        if (!isPlain)
            m_test.helpers.insert(u"like"_s);
        m_test.body.add((isPlain ? Py::of(value, form == Form::Text) : Py::call(u"Like"_s, {Py::of(value)}))
                            .after(start + u" == "_s));
    }

    void bind(const QString &variable, const Py &value, const std::function<void()> &use)
    {
        const PyBlock before = m_test.body;
        m_test.body.addBlankLine();
        m_test.body.add(value.after(variable + u" = "_s));
        const qsizetype bound = m_test.body.size();
        use();
        if (m_test.body.size() == bound)
            m_test.body = before;
    }

    /// Adds the assertions for a list of attempts or iterations.
    void addList(const QString &expression, const QString &variable, const Wanted &list,
                 const std::function<void(const Wanted &)> &addItem)
    {
        const auto addItems = [&](const Wanted &items) {
            check(u"len(%1)"_s.arg(expression), {nodeFor(items.value.items().size())}, Form::Exact);
            for (qsizetype index = 0; index < items.value.items().size(); ++index)
                bind(variable, Py::code(u"%1[%2]"_s.arg(expression).arg(index)),
                     [&] { addItem(items[QString::number(index)]); });
        };
        if (list.value.isList())
            return addItems(list);
        each(list, {{u"$value"_s, addItems},
                    {u"$count"_s, [&](const Wanted &count) {
                         check(expression, {nodeFor(QJsonObject{{u"$count"_s, jsonValue(count.value)}}), count.field},
                               Form::Any);
                     }}});
    }

    [[nodiscard]] Py query(const QString &name) { return m_test.warehouse(u"sql"_s, {Py::text(m_step.queries[name])}); }

    [[nodiscard]] Readers dataReaders()
    {
        const auto addRows = [this](const Wanted &rows) {
            bind(u"rows"_s, query(rows.field.last()), [&] { check(u"rows"_s, rows, Form::Any); });
        };
        return {{u"tables"_s,
                 [this](const Wanted &tables) { each(tables, {}, [this](const Wanted &table) { addTable(table); }); }},
                {u"queries"_s, [=, this](const Wanted &queries) { each(queries, {}, addRows); }},
                {u"notifications"_s, [this](const Wanted &reported) {
                     m_draft.omit(reported.field, Tr::tr("only the local workspace records these"));
                 }}};
    }

    [[nodiscard]] Readers runReaders(const RunAccess &run)
    {
        Readers readers = run.isOwn() ? dataReaders() : Readers();
        readers.insert({{u"result"_s, as(run.name + u".result_state"_s)},
                        {u"parameters"_s, as(run.name + u".parameters"_s)},
                        {u"executed"_s, [=, this](const Wanted &keys) { addExecuted(run, keys); }},
                        {u"tasks"_s, [=, this](const Wanted &tasks) {
                             each(tasks, {}, [&](const Wanted &task) { addTaskOfRun(run, task); });
                         }}});
        return readers;
    }

    void addExecuted(const RunAccess &run, const Wanted &keys)
    {
        const QString executed = run.name + u".executed_tasks"_s;
        if (run.isOwn() && m_draft.scenario.taskUnderTest().size() == 2)
            lack(keys);
        else if (run.isOwn() && !m_test.pluginStubs.isEmpty())
            check(u"sorted(%1 + %2)"_s.arg(executed, Py::texts(stubsThatRun()).line()), keys);
        else
            check(executed, keys);
    }

    [[nodiscard]] QStringList stubsThatRun() const
    {
        QStringList keys = m_test.pluginStubs;
        keys.removeIf(
            [this](const QString &key) { return !m_draft.copy.steps[m_step.number].forecasts.value(key).mayRun(); });
        return keys;
    }

    void addTable(const Wanted &table)
    {
        const Py name = Py::text(table.field.last());
        if (table.value.isNull() || table.value.contains(u"$absent"))
            return m_test.body.add(m_test.warehouse(u"has"_s, {Py::text(u"TABLE"_s), name}).after(u"assert not "_s));
        if (table.value.keys().isEmpty())
            m_test.body.add(m_test.warehouse(u"has"_s, {Py::text(u"TABLE"_s), name}).after(u"assert "_s));
        each(table, {{u"count"_s, as(m_test.warehouse(u"count"_s, {name}).line(), Form::Exact)},
                     {u"columns"_s, as(m_test.warehouse(u"columns"_s, {name}).line(), Form::Any)}});
    }

    void addTaskOfRun(const RunAccess &run, const Wanted &wanted)
    {
        const QString key = wanted.field.last();
        const Task *task = run.job.taskForKey(key);
        const QString variable = run.variable(u"task"_s);
        if (!task)
            return m_draft.omit(wanted.field, Tr::tr("its job is not in the bundle"));
        const QStringList underTest = run.isOwn() ? m_draft.scenario.taskUnderTest() : QStringList();
        if (wanted.value[u"state"].text() == u"DISABLED") {
            const auto absent = [&](const Wanted &) {
                m_test.body.add(Py::code(u"assert %1 not in %2.tasks"_s.arg(quoted(key), run.name)));
            };
            return each(wanted, {{u"state"_s, absent}});
        }
        if (run.isOwn() && m_test.pluginStubs.contains(key))
            return each(wanted, {{u"state"_s, as(u"run.injected_tasks[%1].result_state"_s.arg(quoted(key)))}});
        // The plugin runs a loop's body in place of the loop.
        const bool isBody = underTest.size() == 2 && underTest.first() == key;
        bind(variable, Py::code(u"%1.task(%2)"_s.arg(run.name, quoted(isBody ? underTest.last() : key))), [&] {
            if (!isBody)
                return addTask(run, variable, *task, wanted);
            each(wanted, {{u"state"_s, as(variable + u".result_state"_s)},
                          {u"iterations"_s, [&](const Wanted &list) {
                               list.value.items().size() == 1 ? addTask(run, variable, *task->body, list[u"0"_s])
                                                              : lack(list);
                           }}});
        });
    }

    void addTask(const RunAccess &run, const QString &variable, const Task &task, const Wanted &wanted)
    {
        const auto field = [&](QStringView name, Form form = Form::Text) {
            return as(variable + u'.' + name.toString(), form);
        };
        const auto logs = [&](const Wanted &text) {
            m_test.readsNotebooks |= task.kind == TaskKind::Notebook;
            check(variable + (task.kind == TaskKind::Notebook ? u".notebook.stdout"_s : u".logs"_s), text);
        };
        const auto part = [&](QStringView name, const Readers &readers) {
            return [=, this, owner = variable + u'.' + name.toString()](const Wanted &map) {
                map.value.isNull() ? check(owner, map) : each(map, readers);
            };
        };
        each(wanted,
             {{u"state"_s, field(u"result_state")},
              {u"output"_s, field(u"output")},
              {u"outcome"_s, field(u"condition_outcome", Form::Exact)},
              {u"alert_state"_s, field(u"alert_state")},
              {u"parameters"_s, field(u"parameters")},
              {u"logs"_s, logs},
              {u"input"_s, [&](const Wanted &input) { addInput(variable, task, input); }},
              {u"values"_s, [&](const Wanted &values) { addValues(run, variable, task, values); }},
              {u"error"_s, part(u"error", {{u"type"_s, field(u"error.type.split(\".\")[-1]")},
                                           {u"message"_s, field(u"error.message")},
                                           {u"trace"_s, field(u"error.trace")}})},
              {u"sql"_s, part(u"sql_result", {{u"rows"_s, field(u"sql_result.rows", Form::Any)},
                                              {u"columns"_s, field(u"sql_result.columns")},
                                              {u"types"_s, field(u"sql_result.types")},
                                              {u"query_text"_s, field(u"sql_result.query_text")},
                                              {u"truncated"_s, field(u"sql_result.truncated", Form::Exact)}})},
              {u"stats"_s,
               part(u"for_each_stats", {{u"total"_s, field(u"for_each_stats.total_iterations", Form::Exact)},
                                        {u"succeeded"_s, field(u"for_each_stats.succeeded_iterations", Form::Exact)},
                                        {u"failed"_s, field(u"for_each_stats.failed_iterations", Form::Exact)}})},
              {u"dbt"_s, [&](const Wanted &dbt) { addDbt(variable + u".dbt"_s, dbt); }},
              {u"pipeline"_s, [&](const Wanted &update) { addUpdate(variable + u".pipeline_update"_s, update); }},
              {u"attempts"_s,
               [&](const Wanted &list) {
                   const QString attempt = run.variable(u"attempt"_s);
                   // The plugin also lists an attempt for a task that did not run, so filter those out.
                   bind(attempt + u's',
                        Py::code(u"[one for one in %1.attempts if one.ran or one.cancelled]"_s.arg(variable)), [&] {
                            addList(attempt + u's', attempt, list,
                                    [&](const Wanted &item) { addTask(run, attempt, task, item); });
                        });
               }},
              {u"iterations"_s,
               [&](const Wanted &list) {
                   const QString iteration = run.variable(u"iteration"_s);
                   addList(variable + u".iterations"_s, iteration, list,
                           [&](const Wanted &item) { addTask(run, iteration, *task.body, item); });
               }},
              {u"child"_s, [&](const Wanted &child) {
                   const RunAccess inner{u"child_"_s + run.name,
                                         Job(m_draft.bundle.jobSettings(jobsCalledBy(task).value(0)))};
                   bind(inner.name, Py::code(variable + u".child_run"_s), [&] { each(child, runReaders(inner)); });
               }}});
    }

    /// Databricks reports an iteration's item only through a parameter that receives it.
    void addInput(const QString &variable, const Task &body, const Wanted &input)
    {
        const QJsonValue parameters = ownParameters(body.kind, body.kindSettings());
        const QString name = toTextMap(parameters).key(u"{{input}}"_s);
        const qsizetype position = toTextList(parameters).indexOf(u"{{input}}"_s);
        if (!input.value.isScalar() || (name.isEmpty() && position < 0))
            return m_draft.omit(
                input.field, Tr::tr("the plugin has an item only as the text of a parameter that is just {{input}}"));
        check(u"%1.parameters[%2]"_s.arg(variable, name.isEmpty() ? QString::number(position) : quoted(name)), input);
    }

    void addValues(const RunAccess &run, const QString &variable, const Task &task, const Wanted &values)
    {
        if (!run.isOwn() || variable != u"task" || task.isLoop())
            return m_draft.omit(values.field, Tr::tr("the plugin captures values only of the job's own tasks"));
        each(values, {}, [&](const Wanted &value) {
            QStringList &keys = m_test.capturedValues[task.key] << value.field.last();
            keys.removeDuplicates();
            check(u"task.task_values.get(%1)"_s.arg(quoted(value.field.last())), value, Form::Any);
        });
    }

    void addDbt(const QString &dbt, const Wanted &wanted)
    {
        m_test.readsDbtResults = true;
        const auto addNode = [&](const Wanted &node) {
            const QString result = u"%1.results[%2]."_s.arg(dbt, quoted(node.field.last()));
            each(node, {{u"status"_s, as(result + u"status"_s)},
                        {u"message"_s, as(result + u"message"_s)},
                        {u"failures"_s, as(result + u"failures"_s, Form::Exact)}});
        };
        each(wanted, {{u"all_passed"_s, as(dbt + u".all_passed"_s, Form::Exact)},
                      {u"failed_models"_s, as(u"sorted(%1.failed_models)"_s.arg(dbt))},
                      {u"results"_s, [&](const Wanted &nodes) { each(nodes, {}, addNode); }}});
    }

    void addUpdate(const QString &update, const Wanted &wanted)
    {
        const auto addDataset = [&](const Wanted &dataset) {
            m_test.helpers.insert(u"datasets"_s);
            bind(u"dataset"_s, Py::code(u"datasets(lakeflow, %1)[%2]"_s.arg(update, quoted(dataset.field.last()))),
                 [&] {
                     Readers readers;
                     for (const QString &key : {u"rows"_s, u"dropped"_s, u"deleted"_s, u"expectations"_s})
                         readers.insert(key, as(u"dataset[%1]"_s.arg(quoted(key)), Form::Exact));
                     each(dataset, readers);
                 });
        };
        each(wanted, {{u"state"_s, as(update + u".state"_s)},
                      {u"cause"_s, as(update + u".cause"_s)},
                      {u"full_refresh"_s, as(update + u".full_refresh"_s, Form::Exact)},
                      {u"datasets"_s, [&](const Wanted &all) { each(all, {}, addDataset); }}});
    }

    PytestDraft &m_test;
    ExportDraft &m_draft;
    const StepSpec &m_step;
};

} // namespace

void addAssertions(PytestDraft &test, const StepSpec &step)
{
    AssertionWriter(test, step).write();
}

} // namespace flowbench
