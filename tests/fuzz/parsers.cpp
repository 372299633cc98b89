#include "parsers.h"

#include "core/model/bundle/bundle.h"
#include "core/model/jobs/cron.h"
#include "core/model/jobs/loop_inputs.h"
#include "core/model/jobs/references.h"
#include "core/model/scenario/make_copy.h"
#include "core/model/scenario/matcher.h"
#include "core/model/scenario/scenario_file.h"

#include <QFile>
#include <QJsonArray>
#include <QTemporaryDir>

namespace flowbench::test {
namespace {

constexpr const char *bundleExample = R"(bundle: {name: b}
variables:
  size: {default: 2}
  cluster: {type: complex, default: {spark_version: "15.4", num_workers: "${var.size}", list: [a, b]}}
presets: {name_prefix: "[${workspace.current_user.short_name}] "}
targets:
  dev:
    default: true
    mode: development
    variables: {size: 3}
    resources: {jobs: {j: {tasks: [{task_key: a, max_retries: 1}]}}}
resources:
  jobs:
    j:
      name: "${bundle.target} ${var.cluster.list[1]}"
      parameters: [{name: p, default: "{{job.start_time.iso_date}}"}]
      job_clusters: [{job_cluster_key: c, new_cluster: "${var.cluster}"}]
      tasks:
        - &first {task_key: a, job_cluster_key: c, notebook_task: {notebook_path: /n, base_parameters: {x: "1"}}}
        - {<<: *first, task_key: b, depends_on: [{task_key: a}], run_if: ALL_DONE}
        - task_key: c
          depends_on: [{task_key: b}]
          condition_task: {op: EQUAL_TO, left: "{{tasks.a.values.v}}", right: "{{job.parameters.p}}"}
        - task_key: l
          depends_on: [{task_key: c, outcome: "true"}]
          for_each_task: {inputs: "[1, 2]", task: {task_key: i, run_job_task: {job_id: 1}}}
)";

constexpr const char *scenarioExample = R"(# A comment.
job: j
params: {p: "é"}
only: [+c]
stubs:
  a: {values: {v: 1}} # Another.
disable:
  - l
force_conditions: {c: false}
expect:
  tasks: {a: {output: {$regex: "a+"}, logs: {$contains: x}}}
then:
  - params: {p: [1, {a: b}]}
)";

Bundle bundleOf(const QByteArray &text)
{
    static const QTemporaryDir folder;
    if (QFile file(folder.filePath("databricks.yml")); file.open(QIODevice::WriteOnly))
        file.write(text);
    return loadBundle({.start = folder.path(), .user = "tester@example.com", .environment = {}});
}

QByteArray checkReferences(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    qsizetype end = 0;
    for (const Reference &reference : findReferences(text)) {
        const QString written = text.mid(reference.start, reference.length);
        if (reference.start < end || !written.startsWith("{{") || !written.endsWith("}}"))
            return "a reference is a stretch in braces after the one before";
        if (findReferences("{{" + reference.name() + "}}").value(0).path != reference.path)
            return "its name reads as the same reference";
        end = reference.start + reference.length;
        std::ignore = referenceFault(reference);
    }
    const auto itself = [&](const Reference &reference) {
        return std::optional(text.mid(reference.start, reference.length));
    };
    return substitute(text, itself) == text ? "" : "substituting each by itself changes nothing";
}

QByteArray checkLoopInputs(const QByteArray &input)
{
    const Result<QStringList> items = loopItems(QString::fromUtf8(input));
    for (const QString &item : items.value_or(QStringList()))
        std::ignore = std::tuple(loopItemText(item), loopItemText(item, "a"), unquotedJson(item));
    return !items || loopItems('[' + items->join(',') + ']').value_or(QStringList{"?"}) == *items
               ? ""
               : "the items make the same list again";
}

QByteArray checkCron(const QByteArray &input)
{
    return cronFault(QString::fromUtf8(input)).value_or("sound").isEmpty() ? "a refusal has a reason" : "";
}

QByteArray checkTemplate(const QByteArray &input)
{
    const Result<TextTemplate> parsed = TextTemplate::parse(QString::fromUtf8(input), {"run"});
    const QProcessEnvironment environment;
    const Result<QJsonValue> value = parsed.and_then([&](const TextTemplate &text) {
        return text.evaluate(
            {{{"run", QJsonObject{{"id", "a-1"}, {"list", QJsonArray{1, "b"}}}}}, "result", &environment});
    });
    return !value && value.error().message.isEmpty() ? "a refusal has a reason" : "";
}

QByteArray checkBundle(const QByteArray &input)
{
    const Bundle bundle = bundleOf(input);
    if (!hasErrors(bundle.diagnostics) && !parseJson(resolvedJson(bundle)))
        return "a bundle that loads prints as JSON";
    for (const QString &key : bundle.jobKeys())
        std::ignore = makeCopy(bundle, Scenario::forJob(key));
    return {};
}

QByteArray checkScenario(const QByteArray &input)
{
    static const Bundle bundle = bundleOf(bundleExample);
    Result<ScenarioFile> file = parseScenario(input, "s.yml");
    if (!file)
        return file.error().message.isEmpty() ? "a refusal has a reason" : "";
    for (const RunStep &step : makeCopy(bundle, file->scenario).steps)
        Matcher().compare(step.expect, step.expect, {});
    file->scenario.set({"name"}, yaml::Node::scalar("edited"));
    const Result<ScenarioFile> saved = parseScenario(scenarioText(file->scenario, file->text), "s.yml");
    return saved && saved->scenario == file->scenario ? "" : "an edited scenario is read as it was saved";
}

} // namespace

QMap<QString, Parser> parsers()
{
    return {
        {"references",
         {checkReferences,
          {"a {{job.parameters.p}} {{tasks.`a-b`.values.v}} {{ input.a }} {{{{job.id}}}}",
           "{{tasks.a.output.first_row.x}}{{backfill.iso_date}}"}}},
        {"inputs", {checkLoopInputs, {R"([1, 2.50, "a,\"]", {"a": [7, {}]}, null])"}}},
        {"cron", {checkCron, {"0 30 5 * * ?", "0 0/15 8-17 ? JAN,MAR MON#2 2027", "0 0 0 L-3W * ?"}}},
        {"template",
         {checkTemplate,
          {"{{ any(result) }}", "a {{ run.id ~ '-' ~ run['list'][0] }} {{ env_var('A', 'b') | upper }}",
           "{{ is_uuid(result) and not (1 < 2.5) }} {{ result if run else none }}"}}},
        {"bundle", {checkBundle, {bundleExample}}},
        {"scenario", {checkScenario, {scenarioExample, R"({"job": "j", "given": {"sql": ["a"]}, "timeout": "5m"})"}}}};
}

} // namespace flowbench::test
