#include "core/model/jobs/pipeline_compute.h"

#include "core/common/base/text.h"

#include <QJsonArray>

namespace flowbench {

QJsonObject jobOnComputeOf(const QJsonObject &pipeline)
{
    const QString key = u"pipeline"_s;
    QJsonArray libraries;
    for (const QJsonValue library : pipeline[u"libraries"].toArray()) {
        if (!library[u"notebook"].isObject() && !library[u"file"].isObject() && !library[u"glob"].isObject())
            libraries.append(library);
    }
    QJsonObject task{{u"task_key"_s, key}, {u"environment_key"_s, key}, {u"libraries"_s, libraries}};
    for (const QJsonValue cluster : pipeline[u"clusters"].toArray()) {
        if (cluster[u"label"].toString(u"default"_s) == u"default")
            task.insert(u"new_cluster", cluster);
    }
    const QJsonObject spec{{u"environment_version"_s, pipeline[u"environment"][u"environment_version"].toString()}};
    return {{u"name"_s, pipeline[u"name"]},
            {u"tasks"_s, QJsonArray{task}},
            {u"environments"_s, QJsonArray{QJsonObject{{u"environment_key"_s, key}, {u"spec"_s, spec}}}}};
}

} // namespace flowbench
