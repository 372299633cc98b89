#include "core/results/lineage/event.h"

#include "core/common/base/version.h"

#include <QUuid>

namespace flowbench {

std::optional<Coordinates> Coordinates::of(const QJsonValue &event)
{
    const auto number = [](const QJsonValue &value) { return value.toInteger(); };
    return readOptional(event[u"run"][u"facets"][u"flowbench_run"], [&](const QJsonValue &own) {
        return Coordinates{own[u"jobRunId"].toInteger(),
                           own[u"repair"].toInteger(),
                           readOptional(own[u"taskRunId"], number),
                           readOptional(own[u"attempt"], number),
                           readOptional(own[u"loopRunId"], number),
                           readOptional(own[u"index"], number)};
    });
}

QJsonObject Coordinates::json() const
{
    QJsonObject object{{u"jobRunId"_s, jobRunId}, {u"repair"_s, repair}};
    for (const auto &[key, value] : {std::pair(u"taskRunId"_s, taskRunId),
                                     {u"attempt"_s, attempt},
                                     {u"loopRunId"_s, loopRunId},
                                     {u"index"_s, index}}) {
        if (value)
            object.insert(key, *value);
    }
    return object;
}

QString Coordinates::runId() const
{
    return uuidFor(taskRunId ? u"task/%1"_s.arg(*taskRunId) : u"job/%1/%2"_s.arg(jobRunId).arg(repair));
}

QString uuidFor(const QString &name)
{
    static const QUuid space = QUuid::createUuidV5(QUuid(), u"flowbench"_s);
    return QUuid::createUuidV5(space, name).toString(QUuid::WithoutBraces);
}

QString eventKey(const QJsonValue &event)
{
    return event[u"job"][u"name"].toString() + u".event."_s + event[u"eventType"].toString().toLower();
}

QJsonObject facet(const QString &name, const QString &version, QJsonObject fields)
{
    fields.insert(u"_producer", eventProducer());
    fields.insert(u"_schemaURL", version.isEmpty()
                                     ? eventSchema.toString() + name
                                     : u"https://openlineage.io/spec/facets/%1/%2.json#/$defs/%2"_s.arg(version, name));
    return fields;
}

QString eventProducer()
{
    return u"urn:flowbench:"_s + flowbenchVersion();
}

} // namespace flowbench
