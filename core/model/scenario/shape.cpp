#include "core/model/scenario/shape.h"

#include "core/common/base/nearest.h"
#include "core/results/record/notice.h"
#include "core/results/record/pipeline_update.h"
#include "core/model/scenario/lineage_check.h"
#include "core/model/scenario/scratch.h"
#include "core/model/scenario/values.h"

#include <QMap>
#include <QRegularExpression>

#include <functional>

namespace flowbench {
namespace {

using yaml::Node;
using Faults = QList<JobFault>;
using Shape = std::function<void(const Node &value, const JsonPath &path, Faults &faults)>;
using Fields = QMap<QString, Shape>;

void demand(const QString &form, const JsonPath &path, Faults &faults)
{
    faults.append({Tr::tr("'%1' must be %2.").arg(path.join(u'.'), form), path});
}

Shape where(const std::function<bool(const Node &)> &holds, const QString &form)
{
    return [=](const Node &value, const JsonPath &path, Faults &faults) {
        if (!holds(value))
            demand(form, path, faults);
    };
}

Shape anything()
{
    return [](const Node &, const JsonPath &, Faults &) {};
}

Shape text()
{
    return where([](const Node &value) { return !value.isMap() && !value.isList(); },
                 Tr::tr("a single value. Put it in quotes if it is text"));
}

Shape boolean()
{
    return where([](const Node &value) { return booleanOf(value).has_value(); }, Tr::tr("true or false"));
}

Shape integer(int lowest, const QString &word = {})
{
    return where(
        [=](const Node &value) {
            bool isNumber = false;
            return (value.text().toInt(&isNumber) >= lowest && isNumber) || (!word.isEmpty() && value.text() == word);
        },
        Tr::tr("a whole number from %1 up").arg(lowest) + (word.isEmpty() ? word : Tr::tr(", or %1").arg(word)));
}

Shape duration()
{
    return where([](const Node &value) { return secondsOf(value).has_value(); },
                 Tr::tr("a number of seconds, or a time such as 90s, 5m or 1h"));
}

Shape choice(const QStringList &choices)
{
    return where([=](const Node &value) { return choices.contains(value.text()); },
                 Tr::tr("one of %1").arg(choices.join(u", ")));
}

/// A key with nothing after it counts as empty.
Shape listOf(const Shape &item)
{
    return [=](const Node &value, const JsonPath &path, Faults &faults) {
        if (value.hasValue() && !value.isList())
            demand(Tr::tr("a list"), path, faults);
        const QList<Node> items = value.items();
        for (qsizetype index = 0; index < items.size(); ++index)
            item(items[index], path + JsonPath{QString::number(index)}, faults);
    };
}

Shape mapOf(const Shape &entry)
{
    return [=](const Node &value, const JsonPath &path, Faults &faults) {
        if (value.hasValue() && !value.isMap())
            demand(Tr::tr("a map of names to values"), path, faults);
        for (const auto &[key, inner] : value.entries())
            entry(inner, path + JsonPath{key.text()}, faults);
    };
}

Shape record(const Fields &fields)
{
    return mapOf([=](const Node &value, const JsonPath &path, Faults &faults) {
        const QString &key = path.last();
        if (fields.contains(key))
            fields[key](value, path, faults);
        else
            faults.append({Tr::tr("Unknown key '%1'.").arg(key) + suggestion(key, fields.keys()), path});
    });
}

Shape either(const Shape &scalar, const Shape &other)
{
    return [=](const Node &value, const JsonPath &path, Faults &faults) {
        (value.isScalar() ? scalar : other)(value, path, faults);
    };
}

Shape texts()
{
    return either(text(), listOf(text()));
}

Shape rows()
{
    return listOf(mapOf(anything()));
}

Fields principals()
{
    return {{u"user_name"_s, text()}, {u"service_principal_name"_s, text()}, {u"group_name"_s, text()}};
}

Shape accept()
{
    Fields subjects;
    for (const QString &code : doubtCodes())
        subjects.insert(code, texts());
    const Shape entry = either(choice(doubtCodes()), record(subjects));
    return [entry](const Node &value, const JsonPath &path, Faults &faults) {
        (value.isList() ? listOf(entry) : entry)(value, path, faults);
    };
}

Shape variables()
{
    const Shape source = either(text(), record({{u"env"_s, text()}}));
    return mapOf([source](const Node &value, const JsonPath &path, Faults &faults) {
        static const QRegularExpression name(
            uR"(\A(?!FLOWBENCH_|LD_PRELOAD\z|HOME\z|DATABRICKS_(HOST|TOKEN|AUTH_TYPE|RUNTIME_VERSION)\z)[A-Za-z_]\w*\z)"_s);
        if (!path.last().contains(name))
            faults.append({Tr::tr("A scenario cannot set a variable named '%1'.").arg(path.last()), path});
        source(value, path, faults);
    });
}

/// YAML reads `{total:6}` as the key `total:6` with no value, and a null matches whatever is missing.
void addValuelessKeys(const Node &node, const JsonPath &path, bool isTemplate, Faults &faults)
{
    for (const auto &[key, value] : node.entries()) {
        const JsonPath place = path + JsonPath{key.text()};
        const bool isValueless = value.isNull() && value.text().isEmpty() && !value.location().file.isEmpty();
        if (isValueless && key.isPlain() && key.text().contains(u':'))
            faults.append(
                {Tr::tr("'%1' is read as one key without a value. Put a space after the colon.").arg(key.text()),
                 place});
        else if (isValueless && isTemplate)
            faults.append(
                {Tr::tr("'%1' has no value. Write null to expect that it is missing.").arg(key.text()), place});
        const bool isInStep = path.isEmpty() || (path.size() == 2 && path.first() == u"then");
        addValuelessKeys(value, place,
                         isTemplate || (isInStep && key.text() == u"expect")
                             || (path.endsWith(u"lineage"_s) && isEventKey(key.text())),
                         faults);
    }
    const QList<Node> items = node.items();
    for (qsizetype index = 0; index < items.size(); ++index)
        addValuelessKeys(items[index], path + JsonPath{QString::number(index)}, isTemplate, faults);
}

Shape given()
{
    const Shape table = record({{u"file"_s, text()},
                                {u"schema"_s, text()},
                                {u"rows"_s, rows()},
                                {u"delimiter"_s, text()},
                                {u"skip_rows"_s, integer(0)},
                                {u"decimal"_s, choice({u"."_s, u","_s})},
                                {u"encoding"_s, text()}});
    const Shape secret = record({{u"env"_s, text()}, {u"keychain"_s, text()}});
    const Shape defaults = [](const Node &value, const JsonPath &path, Faults &faults) {
        (value.isList() ? rows() : mapOf(text()))(value, path, faults);
    };
    const Shape query =
        record({{u"text"_s, text()}, {u"catalog"_s, text()}, {u"schema"_s, text()}, {u"parameters"_s, defaults}});
    const Shape alert = record({{u"query_text"_s, text()},
                                {u"evaluation"_s, mapOf(anything())},
                                {u"parameters"_s, rows()},
                                {u"query_id"_s, text()},
                                {u"condition"_s, mapOf(anything())}});
    return record({{u"schemas"_s, texts()},
                   {u"volumes"_s, texts()},
                   {u"buckets"_s, texts()},
                   {u"tables"_s, mapOf(either(text(), table))},
                   {u"files"_s, mapOf(text())},
                   {u"secrets"_s, mapOf(mapOf(either(text(), secret)))},
                   {u"sql"_s, texts()},
                   {u"jobs"_s, texts()},
                   {u"saved_queries"_s, mapOf(query)},
                   {u"alerts"_s, mapOf(alert)}});
}

Shape lineage()
{
    const Shape key =
        where([](const Node &value) { return isEventKey(value.text()); }, Tr::tr("a key such as JOB.TASK.event.start"));
    const Shape keys = either(key, listOf(key));
    const Shape field = choice(LineageCheck::defaultOrder() << u"time"_s);
    const Shape options = record(
        {{u"file"_s, text()},
         {u"counts"_s, mapOf(text())},
         {u"values"_s, mapOf(record({{u"actual"_s, anything()}, {u"expected"_s, anything()}}))},
         {u"order"_s, either(field, listOf(field))},
         {u"fail_fast"_s, boolean()},
         {u"keep"_s, boolean()},
         {u"integrity"_s,
          either(boolean(),
                 record({{u"repeated_start"_s, keys}, {u"corrected_end"_s, keys}, {u"unstarted_end"_s, keys}}))}});
    const Shape event = where(&Node::isMap, Tr::tr("a template, such as {}"));
    return either(text(), [=](const Node &value, const JsonPath &path, Faults &faults) {
        Node rest = value;
        for (const QString &name : value.keys()) {
            if (isEventKey(name))
                (value[name].isList() ? listOf(event) : event)(value[name], path + JsonPath{name}, faults);
            else if (name.contains(u'.'))
                faults.append(
                    {Tr::tr("The key '%1' must end in .event.start, .event.complete, .event.fail or .event.abort.")
                         .arg(name),
                     path + JsonPath{name}});
            if (name.contains(u'.'))
                rest.remove(name);
        }
        options(rest, path, faults);
    });
}

/// What the first run and each further one can have.
Fields stepFields()
{
    Fields refresh{{u"validate_only"_s, boolean()}};
    for (const QString &field : refreshFields())
        refresh.insert(field, field.endsWith(u"selection") ? texts() : boolean());
    return {{u"name"_s, text()},       {u"params"_s, mapOf(text())},    {u"only"_s, texts()},
            {u"given"_s, given()},     {u"queries"_s, mapOf(text())},   {u"expect"_s, mapOf(anything())},
            {u"lineage"_s, lineage()}, {u"refresh"_s, record(refresh)}, {u"dbt_commands"_s, texts()}};
}

Shape taskParams()
{
    return [](const Node &value, const JsonPath &path, Faults &faults) {
        if (!value.isList() && !value.isMap())
            demand(Tr::tr("a map or a list"), path, faults);
        else
            (value.isList() ? listOf(text()) : mapOf(text()))(value, path, faults);
    };
}

Shape keepRule()
{
    return [](const Node &value, const JsonPath &path, Faults &faults) {
        if (!booleanOf(value))
            choice({u"failed"_s, u"always"_s, u"never"_s})(value, path, faults);
    };
}

Shape scenario()
{
    Fields environment;
    for (const QString &field : environmentFields())
        environment.insert(field, field.endsWith(u"dependencies") ? listOf(text()) : text());
    Fields grant = principals();
    grant.insert(u"level"_s, text());
    grant.insert(u"permission_level"_s, text());

    Fields fields = stepFields();
    fields.insert({
        {u"flowbench"_s, text()},
        {u"job"_s, text()},
        {u"task"_s, text()},
        {u"input"_s, anything()},
        {u"pipeline"_s, text()},
        {u"pipelines"_s, choice({u"copy"_s, u"deployed"_s})},
        {u"schema"_s, text()},
        {u"configuration"_s, mapOf(text())},
        {u"saved_queries"_s, choice({u"inline"_s, u"deployed"_s})},
        {u"target"_s, text()},
        {u"variables"_s, mapOf(text())},
        {u"disable"_s, texts()},
        {u"task_params"_s, mapOf(taskParams())},
        {u"task_overrides"_s, mapOf(record({{u"timeout_seconds"_s, integer(0)},
                                            {u"max_retries"_s, integer(-1)},
                                            {u"min_retry_interval_millis"_s, integer(0)},
                                            {u"retry_on_timeout"_s, boolean()}}))},
        {u"force_conditions"_s, mapOf(boolean())},
        {u"for_each_inputs"_s, mapOf(where(&Node::isList, Tr::tr("a list")))},
        {u"trigger"_s, mapOf(anything())},
        {u"backfill"_s, text()},
        {u"stubs"_s, mapOf(record({{u"values"_s, mapOf(anything())},
                                   {u"output"_s, text()},
                                   {u"rows"_s, listOf(mapOf(text()))},
                                   {u"fail_attempts"_s, integer(0, u"all"_s)},
                                   {u"sleep_seconds"_s, duration()}}))},
        {u"run_as"_s, either(text(), record(principals()))},
        {u"permissions"_s, either(choice({u"keep"_s}), listOf(record(grant)))},
        {u"extra_dependencies"_s, texts()},
        {u"environments"_s, mapOf(record(environment))},
        {u"patch"_s, mapOf(anything())},
        {u"children"_s, choice({u"copy"_s, u"warn"_s, u"refuse"_s})},
        {u"side_effects"_s, choice({u"neutralise"_s, u"keep"_s})},
        {u"disable_auto_optimization"_s, boolean()},
        {u"keep"_s, keepRule()},
        {u"queue"_s, boolean()},
        {u"strict"_s, boolean()},
        {u"network"_s, choice({u"allow"_s, u"deny"_s})},
        {u"accept"_s, accept()},
        {u"env"_s, variables()},
        {u"now"_s, where([](const Node &value) { return epochMsOf(value).has_value(); },
                         Tr::tr("a date, or a time such as 2026-03-02T06:00:00Z"))},
        {u"timeout"_s, duration()},
        {u"stop_after"_s, duration()},
        {u"teardown"_s, either(text(),
                               [](const Node &value, const JsonPath &path, Faults &faults) {
                                   (value.isList() ? texts() : record({{u"sql"_s, texts()}, {u"jobs"_s, texts()}}))(
                                       value, path, faults);
                               })},
        {u"then"_s, listOf(record(stepFields()))},
    });
    return record(fields);
}

} // namespace

QList<JobFault> shapeFaults(const Node &keys)
{
    static const Shape shape = scenario();
    Faults faults = scratchFaults(keys) + valuelessKeys(keys, false);
    shape(keys, {}, faults);
    return faults;
}

QList<JobFault> valuelessKeys(const Node &node, bool isTemplate)
{
    Faults faults;
    addValuelessKeys(node, {}, isTemplate, faults);
    return faults;
}

QStringList keysWithoutDefaults()
{
    return {u"name"_s, u"job"_s, u"task"_s, u"pipeline"_s, u"input"_s};
}

QStringList environmentFields()
{
    return u"environment_version dependencies base_environment client image_uri java_dependencies "
           "project_environment"_s.split(u' ');
}

} // namespace flowbench
