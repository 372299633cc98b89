#include "core/model/jobs/reference_values.h"
#include "core/model/jobs/trigger.h"
#include "core/model/scenario/make_copy.h"

namespace flowbench {
namespace {

QString exampleFor(const Reference &reference, const Job &job)
{
    QMap<QString, Trigger> triggers;
    for (const Trigger &trigger : triggersOf(job.settings()))
        triggers.insert(trigger.type, trigger);
    // A fixed example time keeps the scenarios that use it repeatable.
    const QDateTime time = QDateTime::fromString(u"2026-01-01T06:00:00Z"_s, Qt::ISODate);
    const QString &kind = reference.path[2];
    const QString &last = reference.path.last();
    if (kind == u"time" || last == u"iso_datetime")
        return timePart(time, last).value_or(QString());
    if (kind == u"file_arrival")
        return triggers.value(kind, {.location = u"/Volumes/main/default/landing/"_s}).location;
    if (last == u"updated_tables")
        return plainText(QJsonArray::fromStringList(triggers.value(kind).tables));
    if (kind != u"type")
        return last == u"version" ? u"1"_s : u"[]"_s;
    if (triggers.contains(u"file_arrival"_s))
        return u"file_arrival"_s;
    return triggers.contains(u"table_update"_s) ? u"table"_s : u"periodic"_s;
}

} // namespace

QList<TriggerReference> triggerReferences(const Job &job)
{
    QMap<QString, TriggerReference> byPath;
    for (const ReferenceUse &use : referenceUses(job)) {
        const Reference &reference = use.reference;
        if (!reference.startsWith({u"job"_s, u"trigger"_s}) || referenceFault(reference))
            continue;
        const bool oneTimeRunHasIt = reference.path[2] == u"type" || reference.path[2] == u"time";
        byPath.insert(reference.name(2), {reference.name(2), exampleFor(reference, job), !oneTimeRunHasIt});
    }
    return byPath.values();
}

bool readsBackfill(const Job &job)
{
    const QList<ReferenceUse> uses = referenceUses(job);
    return std::any_of(uses.begin(), uses.end(),
                       [](const ReferenceUse &use) { return use.reference.path.first() == u"backfill"; });
}

QMap<QString, JsonPath> triggerFields(const Scenario &scenario)
{
    QMap<QString, JsonPath> fields;
    for (QList<JsonPath> pending{{u"trigger"_s}}; !pending.isEmpty();) {
        const JsonPath path = pending.takeLast();
        const yaml::Node value = scenario.at(path);
        for (const QString &key : value.keys())
            pending.append(path + JsonPath{key});
        if (path.size() > 1 && !value.isMap())
            fields.insert(path.mid(1).join(u'.').remove(u'`'), path);
    }
    return fields;
}

} // namespace flowbench
