#include "core/model/jobs/trigger.h"

#include "core/model/jobs/cron.h"

namespace flowbench {
namespace {

/// Keeps sums of times far from overflowing.
constexpr qint64 longestWaitSeconds = qint64(100) * 365 * 24 * 3600;

qint64 waitMs(const QJsonValue &seconds)
{
    return std::clamp(seconds.toInteger(), qint64(0), longestWaitSeconds) * 1000;
}

void readCron(Trigger &trigger, const QJsonValue &settings)
{
    trigger.kind = Trigger::Kind::Cron;
    trigger.cron = settings[u"quartz_cron_expression"].toString();
    trigger.timeZone = settings[u"timezone_id"].toString();
    trigger.fault = cronFault(trigger.cron).value_or(timeZoneFault(trigger.timeZone).value_or(QString()));
}

void readPeriod(Trigger &trigger, const QJsonValue &settings)
{
    static const QMap<QString, qint64> units{
        {u"MINUTES"_s, 60}, {u"HOURS"_s, 3600}, {u"DAYS"_s, 24 * 3600}, {u"WEEKS"_s, 7 * 24 * 3600}};
    trigger.kind = Trigger::Kind::Periodic;
    const qint64 unit = units.value(settings[u"unit"].toString());
    const qint64 interval = settings[u"interval"].toInteger();
    if (unit == 0 || interval < 1)
        trigger.fault = Tr::tr("A periodic trigger needs an interval of 1 or more MINUTES, HOURS, DAYS or WEEKS.");
    else
        trigger.periodMs = std::min(interval, longestWaitSeconds / unit) * unit * 1000;
}

void readLocation(Trigger &trigger, const QJsonValue &settings)
{
    trigger.kind = Trigger::Kind::FileArrival;
    trigger.location = settings[u"url"].toString();
    if (trigger.location.isEmpty() || trigger.location.contains(u'*') || trigger.location.contains(u'?'))
        trigger.fault = Tr::tr("A file arrival trigger needs the url of a folder, without wildcards.");
}

void readTables(Trigger &trigger, const QJsonValue &settings)
{
    trigger.kind = Trigger::Kind::TableUpdate;
    trigger.tables = toTextList(settings[u"table_names"]);
    trigger.tables.removeDuplicates();
    trigger.needsAllTables = settings[u"condition"] == u"ALL_UPDATED"_s;
    if (trigger.tables.isEmpty())
        trigger.fault = Tr::tr("A table update trigger needs table_names.");
    for (const QString &table : trigger.tables) {
        if (table.count(u'.') != 2)
            trigger.fault = Tr::tr("The table '%1' must be named as catalog.schema.table.").arg(table);
    }
}

/// `owner` holds the fields that all trigger kinds share, and `settings` those of this kind. They may be one object.
Trigger read(const JsonPath &path, const QJsonValue &owner, const QJsonValue &settings)
{
    Trigger trigger{.type = path.last(),
                    .path = path,
                    .paused = owner[u"pause_status"] == u"PAUSED"_s,
                    .quietMs = waitMs(settings[u"wait_after_last_change_seconds"]),
                    .minimumGapMs = waitMs(settings[u"min_time_between_triggers_seconds"]),
                    .jobParameters = toTextMap(owner[u"overrides"][u"job_parameters"])};
    if (trigger.type == u"schedule")
        readCron(trigger, settings);
    else if (trigger.type == u"periodic")
        readPeriod(trigger, settings);
    else if (trigger.type == u"file_arrival")
        readLocation(trigger, settings);
    else if (trigger.type == u"table_update")
        readTables(trigger, settings);
    else if (trigger.type == u"continuous")
        trigger.kind = Trigger::Kind::Continuous;
    else
        trigger.fault = Tr::tr("A %1 trigger does not fire locally.").arg(trigger.type);
    if (owner[u"sql_condition"].isObject())
        trigger.fault = Tr::tr("A trigger with a sql_condition does not fire locally.");
    return trigger;
}

QList<Trigger> readOwner(const JsonPath &path, const QJsonObject &owner)
{
    QList<Trigger> triggers;
    for (const QString &key : owner.keys()) {
        if (owner[key].isObject() && key != u"overrides" && key != u"sql_condition")
            triggers.append(read(path + JsonPath{key}, owner, owner[key]));
    }
    if (triggers.isEmpty() && owner[u"sql_condition"].isObject())
        triggers.append(read(path + JsonPath{u"sql_condition"_s}, owner, owner[u"sql_condition"]));
    return triggers;
}

} // namespace

QList<Trigger> triggersOf(const QJsonObject &jobSettings)
{
    QList<Trigger> triggers;
    const auto readAlone = [&](const QString &key) {
        if (const QJsonValue settings = jobSettings[key]; settings.isObject())
            triggers.append(read({key}, settings, settings));
    };
    readAlone(u"schedule"_s);
    triggers += readOwner({u"trigger"_s}, jobSettings[u"trigger"].toObject());
    readAlone(u"continuous"_s);
    const QJsonArray listed = jobSettings[u"triggers"].toArray();
    for (qsizetype index = 0; index < listed.size(); ++index)
        triggers += readOwner({u"triggers"_s, QString::number(index)}, listed[index].toObject());
    return triggers;
}

QJsonValue settingsOf(const Trigger &trigger, const QJsonObject &jobSettings)
{
    QJsonValue value = jobSettings;
    for (const QString &step : trigger.path)
        value = value.isArray() ? value[step.toLongLong()] : value[step];
    return value;
}

} // namespace flowbench
