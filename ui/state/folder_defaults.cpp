#include "ui/state/folder_defaults.h"

#include "core/common/base/files.h"
#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/shape.h"

#include <QDir>

namespace flowbench::ui {

QStringList shareableKeys(const Scenario &scenario)
{
    const QStringList personal = keysWithoutDefaults() << u"flowbench"_s << u"expect"_s << u"then"_s;
    QStringList keys = scenario.own.keys();
    keys.removeIf([&](const QString &key) { return personal.contains(key); });
    return keys;
}

Result<> writeFolderDefaults(const Scenario &scenario)
{
    const QString path = QDir(scenario.folder).filePath(defaultsFileName.toString());
    const Result<QByteArray> earlier =
        QFile::exists(path) ? readFile(path) : "flowbench: " + QByteArray::number(scenarioFormatVersion) + '\n';
    return earlier.and_then([&](const QByteArray &text) { return yaml::parse(text, path); })
        .and_then([&](yaml::Node keys) -> Result<> {
            for (const QString &key : shareableKeys(scenario))
                keys.set(key, scenario.own[key]);
            // A fault there would stop every scenario in the folder.
            if (const QList<JobFault> faults = shapeFaults(keys); !faults.isEmpty())
                return badInput(faults.first().message);
            return writeFile(path, scenarioText({keys}, *earlier));
        });
}

} // namespace flowbench::ui
