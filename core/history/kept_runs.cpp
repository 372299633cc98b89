#include "core/history/kept_runs.h"

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/jobs/record_json.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QUuid>

namespace flowbench {

QString newRunId()
{
    return QDateTime::currentDateTimeUtc().toString(u"yyyyMMdd-HHmmss-")
           + QUuid::createUuid().toString(QUuid::Id128).left(6);
}

QString keptRunFolder(const QString &id)
{
    return homeFolder() + u"/runs/"_s + id;
}

Result<> keepRun(const RunRecord &record, const RunOrigin &origin)
{
    const QString folder = keptRunFolder(record.id);
    const QJsonObject originJson{{u"flowbench"_s, recordFormatVersion},
                                 {u"bundle_root"_s, origin.bundleRoot},
                                 {u"target"_s, origin.target},
                                 {u"scenario"_s, QString::fromUtf8(origin.scenarioText)},
                                 {u"settings"_s, origin.settings}};
    return makeFolder(folder, FileAccess::OwnerOnly)
        .and_then([&] { return writeFile(folder + u"/origin.json"_s, QJsonDocument(originJson).toJson()); })
        .and_then([&] { return writeFile(folder + u"/record.json"_s, recordText(record)); });
}

} // namespace flowbench
