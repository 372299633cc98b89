#include "core/model/scenario/scenario_file.h"

#include "core/common/base/yaml.h"
#include "core/model/bundle/bundle.h"
#include "core/model/scenario/scenario_keys.h"
#include "core/model/scenario/yaml_text.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {
namespace {

const QRegularExpression &suffixPattern()
{
    // The `.yaml` spelling counts too, since such a test would otherwise silently never run.
    static const QRegularExpression pattern(uR"(\.flowbench\.ya?ml$)"_s, QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

Result<yaml::Node> checkedKeys(const yaml::Node &root, const QString &fileName)
{
    if (!root.isMap())
        return badInput(Tr::tr("A scenario is a map of keys, such as 'job: NAME'."), {fileName, 1});
    if (const yaml::Node version = root[u"flowbench"];
        !version.isMissing() && version.text().toDouble() != scenarioFormatVersion) {
        return badInput(Tr::tr("This file has format version %1, and this Flowbench reads version %2.")
                            .arg(version.text(), QString::number(scenarioFormatVersion)),
                        version.location());
    }
    return root;
}

Result<yaml::Node> readDefaultsFile(const QString &path)
{
    const yaml::Node root = TRY(yaml::parseFile(path, path, yaml::Rules::Strict));
    for (const QString &key : keysWithFlag(ScenarioKey::NoFolderDefault)) {
        if (root.contains(key))
            return badInput(Tr::tr("'%1' belongs in a scenario, not in folder defaults.").arg(key),
                            root.keyLocation(key));
    }
    if (const QList<JobFault> faults = shapeFaults(root); root.isMap() && !faults.isEmpty())
        return badInput(faults.first().message, Scenario{root}.locate(faults.first().path));
    return root.isNull() ? root : checkedKeys(root, path);
}

void collectScenarios(const QString &folder, QStringList &found, const std::stop_token &stop)
{
    for (const QFileInfo &entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Unsorted)) {
        if (stop.stop_requested())
            return;
        if (entry.isDir() && !entry.isSymLink())
            collectScenarios(entry.filePath(), found, stop);
        else if (isScenarioFile(entry.fileName()))
            found.append(entry.filePath());
    }
}

} // namespace

Result<ScenarioFile> parseScenario(const QByteArray &text, const QString &fileName)
{
    const yaml::Node parsed = TRY(yaml::parse(text, fileName, yaml::Rules::Strict));
    const yaml::Node root = TRY(checkedKeys(parsed, fileName));
    const Scenario scenario{root};
    if (!scenario.job().isEmpty())
        return ScenarioFile{scenario, text};
    if (const QList<JobFault> faults = shapeFaults(root); !faults.isEmpty())
        return badInput(faults.first().message, scenario.locate(faults.first().path));
    return badInput(Tr::tr("The scenario names no job: add 'job: NAME', or 'pipeline: NAME'."), {fileName, 1});
}

Result<ScenarioFile> readScenario(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return badInput(Tr::tr("Cannot read the scenario: %1").arg(file.errorString()), {path});
    // One byte past the limit is enough for the parser to refuse it.
    ScenarioFile read = TRY(parseScenario(file.read(yaml::maxFileBytes + 1), path));
    read.scenario.folder = QFileInfo(path).absolutePath();
    read.scenario.defaults = TRY(readFolderDefaults(read.scenario.folder));
    return read;
}

QStringList defaultsFilesFor(const QString &folder, const QString &root)
{
    QStringList files;
    for (QString above = QDir::cleanPath(folder);; above = QFileInfo(above).path()) {
        if (const QString path = QDir(above).filePath(defaultsFileName.toString()); QFile::exists(path))
            files.append(path);
        if (above.size() <= root.size() || root.isEmpty())
            return files;
    }
}

Result<yaml::Node> readFolderDefaults(const QString &folder)
{
    yaml::Node defaults = yaml::Node::map();
    for (const QString &path : defaultsFilesFor(folder, findBundleRoot(folder, {}))) {
        yaml::Node keys = TRY(readDefaultsFile(path));
        for (const auto &[key, value] : withPathsMoved(keys, QFileInfo(path).path(), folder).entries()) {
            if (!defaults.contains(key.text()))
                defaults.set(key, value);
        }
    }
    return defaults;
}

QByteArray scenarioText(const Scenario &scenario, const QByteArray &earlierText)
{
    return rewriteYaml(earlierText, scenario.own);
}

bool isScenarioFile(const QString &path)
{
    return path.contains(suffixPattern());
}

QString scenarioStem(const QString &path)
{
    return QFileInfo(path).fileName().remove(suffixPattern());
}

QStringList findScenarios(const QString &folder, const std::stop_token &stop)
{
    QStringList found;
    collectScenarios(folder, found, stop);
    found.sort();
    return found;
}

} // namespace flowbench
