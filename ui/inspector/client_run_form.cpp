#include "ui/inspector/client_run_form.h"

#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"
#include "ui/inspector/fields.h"

namespace flowbench::ui {
namespace {

Form factsOf(const QString &group, const QJsonObject &values)
{
    constexpr qsizetype longestValue = 1000;
    Form facts;
    for (const QString &key : values.keys()) {
        // Unlike compact JSON, YAML has spaces at which a line can break.
        const QString value = values[key].isString() ? values[key].toString() : inlineYaml(nodeFor(values[key]));
        facts.append({.id = group + u'.' + key,
                      .label = key,
                      .value = value.size() > longestValue ? value.left(longestValue) + u'…' : value});
    }
    return facts;
}

} // namespace

Form clientRunForm(const ClientRun &run)
{
    const RunRecord &record = run.record;
    Form form{{.kind = Field::Kind::Title, .id = u"clientRunTitle"_s, .label = record.name, .value = u"job"_s},
              {.id = u"clientRunId"_s,
               .label = Tr::tr("Run id"),
               .value = record.isAttached ? QString::number(record.runId) : record.id}};
    if (record.jobId != 0)
        form.append({.id = u"clientJobId"_s, .label = Tr::tr("Job id"), .value = QString::number(record.jobId)});
    if (!run.trigger.isEmpty())
        form.append({.id = u"clientRunTrigger"_s, .label = Tr::tr("Trigger"), .value = run.trigger});
    addGroup(form, u"parameters"_s, Tr::tr("Job parameters"),
             factsOf(u"parameters"_s, toJsonObject(record.parameters)));
    return form;
}

Form clientTaskForm(const Task &task)
{
    const Appearance type = taskTypeLook(task.type);
    Form form{{.kind = Field::Kind::Title,
               .id = u"title."_s + task.key,
               .label = task.key,
               .value = type.icon,
               .hint = type.word}};
    form += factsOf(task.kindKey(), task.kindSettings());
    QJsonObject others = task.settings;
    others.remove(u"task_key");
    others.remove(task.kindKey());
    addGroup(form, u"settings"_s, Tr::tr("Other settings"), factsOf(u"settings"_s, others));
    return form;
}

} // namespace flowbench::ui
