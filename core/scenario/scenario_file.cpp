#include "core/scenario/scenario_file.h"

#include "core/base/yaml.h"
#include "core/bundle/bundle.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {
namespace {

const QRegularExpression &suffixPattern()
{
    // The second spelling counts too, or such a test would silently never run.
    static const QRegularExpression pattern(uR"(\.flowbench\.ya?ml$)"_s, QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

/// Running without the defaults would test something other than what the files say.
Result<> refuseFolderDefaults(const QString &scenarioPath)
{
    QDir folder = QFileInfo(scenarioPath).absoluteDir();
    const QString root = findBundleRoot(folder.path(), {});
    do {
        if (const QString defaults = folder.filePath(u"flowbench.yml"_s); QFile::exists(defaults))
            return badInput(Tr::tr("This version of Flowbench does not support folder defaults."), {defaults});
    } while (!root.isEmpty() && folder != QDir(root) && folder.cdUp());
    return {};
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

Result<ScenarioFile> readScenario(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return badInput(Tr::tr("Cannot read the scenario: %1").arg(file.errorString()), {path});
    // One byte past the limit is enough for the parser to refuse it.
    return refuseFolderDefaults(path).and_then([&] { return parseScenario(file.read(yaml::maxFileBytes + 1), path); });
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
