#include "core/workspace/api/job_settings.h"

#include "core/model/bundle/field_types.h"

namespace flowbench {
namespace {

using loading::FieldType;

const FieldType &jobType()
{
    return *loading::rootType().below(u"resources"_s)->below(u"jobs"_s)->element;
}

/// Converts `value` to `kind`. Returns Undefined if it cannot be converted.
QJsonValue asScalar(const QJsonValue &value, FieldType::Kind kind)
{
    const QString text = plainText(value);
    bool fits = !value.isObject() && !value.isArray();
    QJsonValue scalar = text;
    if (kind == FieldType::Kind::Integer) {
        scalar = text.toLongLong(&fits);
    } else if (kind == FieldType::Kind::Number) {
        scalar = text.toDouble(&fits);
    } else if (kind == FieldType::Kind::Boolean) {
        scalar = text.toLower() == u"true";
        fits = scalar.toBool() || text.toLower() == u"false";
    }
    return fits ? scalar : QJsonValue(QJsonValue::Undefined);
}

Result<QJsonValue> typed(const QJsonValue &value, const FieldType *type, const JsonPath &path)
{
    using Kind = FieldType::Kind;
    if (!type || type->kind == Kind::Any)
        return value;
    const auto misfit = [&](const QString &wanted) {
        return fail({.message = u"%1 must be %2, and is %3."_s.arg(path.join(u'.'), wanted,
                                                                   QString::fromUtf8(compactJson(value)).left(80)),
                     .code = u"MALFORMED_REQUEST"_s});
    };
    if (type->kind == Kind::List) {
        if (!value.isArray())
            return misfit(u"a list"_s);
        QJsonArray items;
        for (const QJsonValue given : value.toArray()) {
            items.append(TRY(typed(given, type->element, path + JsonPath{QString::number(items.size())})));
        }
        return items;
    }
    if (type->kind == Kind::Map || type->kind == Kind::Record) {
        if (!value.isObject())
            return misfit(u"an object"_s);
        QJsonObject fields;
        for (const QString &key : value.toObject().keys()) {
            const QJsonValue field = TRY(typed(value[key], type->below(key), path + JsonPath{key}));
            fields.insert(key, field);
        }
        return fields;
    }
    if (const QJsonValue scalar = asScalar(value, type->kind); !scalar.isUndefined())
        return scalar;
    return misfit(type->kind == Kind::Text      ? u"text"_s
                  : type->kind == Kind::Boolean ? u"true or false"_s
                                                : u"a number"_s);
}

/// Moves the fields that only a task has, and the timeout, from the top level into `task`.
QJsonObject takeTask(QJsonObject &settings, QJsonObject task)
{
    const FieldType &taskType = *jobType().below(u"tasks"_s)->element;
    for (const QString &key : settings.keys()) {
        if (key == u"timeout_seconds" || (taskType.fields.contains(key) && !jobType().fields.contains(key)))
            task.insert(key, settings.take(key));
    }
    return task;
}

Result<> checkPlatformRules(const Job &job)
{
    const QJsonObject &settings = job.settings();
    if (settings.contains(u"git_source") && settings[u"git_source"][u"git_provider"].toString().isEmpty()) {
        return badInput(u"git_source.git_provider must be one of: github,gitlab,bitbucketcloud,gitlabenterpriseedition,"
                        "bitbucketserver,azuredevopsservices,githubenterprise,awscodecommit"_s);
    }
    if (!settings[u"job_clusters"].toArray().isEmpty() && (job.tasks().isEmpty() || hasSingleTaskFormat(job)))
        return badInput(u"Shared job cluster feature is only supported in multi-task jobs."_s);
    const QStringList computes{u"environment_key"_s, u"new_cluster"_s, u"existing_cluster_id"_s, u"job_cluster_key"_s};
    for (const Task *task : job.tasksAndBodies()) {
        const auto isNamed = [&](const QString &field) { return task->settings.contains(field); };
        if (task->traits().compute == TaskTraits::Compute::Required && std::ranges::none_of(computes, isNamed))
            return badInput(u"Task '%1' needs an environment_key or a cluster."_s.arg(task->key));
    }
    return {};
}

/// Returns the key field of a list that `jobs/update` merges by entry, or an empty string for any other field.
QString keyFieldOf(const QString &list)
{
    return list == u"tasks" ? u"task_key"_s : list == u"job_clusters" ? u"job_cluster_key"_s : QString();
}

QJsonObject withDefaults(QJsonObject settings, const QJsonObject &defaults)
{
    for (const QString &key : defaults.keys()) {
        if (!settings.contains(key))
            settings.insert(key, defaults[key]);
    }
    return settings;
}

} // namespace

Result<QJsonObject> readClientSettings(const QJsonObject &given, const QString &ownTaskKey)
{
    QJsonObject settings = given;
    settings.remove(u"access_control_list");
    settings.remove(u"format");
    if (!taskTypesIn(settings).isEmpty()) {
        if (!settings.take(u"tasks").toArray().isEmpty())
            return badInput(u"A task is written either in tasks or at top level, not in both."_s);
        const QJsonObject task = takeTask(settings, {{u"task_key"_s, ownTaskKey}});
        settings.insert(u"tasks", QJsonArray{task});
        settings.insert(u"format", u"SINGLE_TASK"_s);
    }
    const QJsonValue read = TRY(typed(settings, &jobType(), {}));
    return checkPlatformRules(Job(read.toObject())).map([&] { return read.toObject(); });
}

Result<QJsonObject> updatedSettings(const Job &job, QJsonObject changes, const QStringList &removals)
{
    QJsonObject settings = job.settings();
    // Without `tasks`, Databricks reads an update to a one-task job in the single-task format of Jobs 2.0.
    if (job.tasks().size() == 1 && !changes.contains(u"tasks")) {
        const QJsonObject task = takeTask(changes, job.tasks().first().settings);
        changes.insert(u"tasks", QJsonArray{task});
    }
    const auto placeIn = [](const QJsonArray &list, const QString &field, const QJsonValue &key) {
        return std::find_if(list.begin(), list.end(), [&](const QJsonValue &entry) { return entry[field] == key; })
               - list.begin();
    };
    for (const QString &name : changes.keys()) {
        const QString field = keyFieldOf(name);
        QJsonArray list = settings.value(name).toArray();
        for (const QJsonValue entry : field.isEmpty() ? QJsonArray() : changes.value(name).toArray()) {
            if (const qsizetype place = placeIn(list, field, entry[field]); place < list.size())
                list[place] = entry;
            else
                list.append(entry);
        }
        settings.insert(name, field.isEmpty() || !changes.value(name).isArray() ? changes.value(name) : list);
    }
    for (const QString &removal : removals) {
        const QString name = removal.section(u'/', 0, 0);
        QJsonArray list = settings.take(name).toArray();
        if (name == removal)
            continue;
        const qsizetype place = placeIn(list, keyFieldOf(name), removal.section(u'/', 1));
        if (place == list.size())
            return badInput(u"The job has no '%1' to remove."_s.arg(removal));
        list.removeAt(place);
        settings.insert(name, list);
    }
    return settings;
}

QJsonObject settingsAsRead(const Job &job)
{
    QJsonObject settings = withDefaults(job.settings(), {{u"name"_s, u"Untitled"_s},
                                                         {u"format"_s, u"MULTI_TASK"_s},
                                                         {u"max_concurrent_runs"_s, 1},
                                                         {u"timeout_seconds"_s, 0},
                                                         {u"email_notifications"_s, QJsonObject()},
                                                         {u"webhook_notifications"_s, QJsonObject()}});
    settings.insert(u"tasks", arrayOf(job.tasks(), [](const Task &task) {
                        return withDefaults(task.settings, {{u"run_if"_s, runIfName(task.runIf)},
                                                            {u"timeout_seconds"_s, 0},
                                                            {u"email_notifications"_s, QJsonObject()}});
                    }));
    return settings;
}

bool hasSingleTaskFormat(const Job &job)
{
    return job.settings()[u"format"] == u"SINGLE_TASK"_s;
}

} // namespace flowbench
