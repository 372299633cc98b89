#include "ui/state/folder_defaults.h"

#include "core/common/base/files.h"
#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/scenario_keys.h"

#include <QDir>

namespace flowbench::ui {

QStringList shareableKeys(const Scenario &scenario)
{
    const QStringList personal = keysWithFlag(ScenarioKey::NoFolderDefault)
                                 << u"flowbench"_s << u"expect"_s << u"then"_s;
    QStringList keys = scenario.own.keys();
    keys.removeIf([&](const QString &key) { return personal.contains(key); });
    return keys;
}

Result<> writeFolderDefaults(const Scenario &scenario)
{
    const QString path = QDir(scenario.folder).filePath(defaultsFileName.toString());
    const Result<QByteArray> earlier =
        QFile::exists(path) ? readFile(path) : "flowbench: " + QByteArray::number(scenarioFormatVersion) + '\n';
    const QByteArray text = TRY(earlier);
    yaml::Node keys = TRY(yaml::parse(text, path));
    for (const QString &key : shareableKeys(scenario))
        keys.set(key, scenario.own[key]);
    // An error in the defaults file would stop every scenario in the folder.
    if (const QList<JobFault> faults = shapeFaults(keys); !faults.isEmpty())
        return badInput(faults.first().message);
    return writeFile(path, scenarioText({keys}, *earlier));
}

} // namespace flowbench::ui
