#include "ui/state/bundle_watcher.h"

#include "core/model/bundle/synced_files.h"
#include "core/model/scenario/scenario_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace flowbench::ui {
namespace {

struct Scan {
    QStringList scenarioFiles;
    QStringList pathsToWatch;
};

Scan scanBundle(const Bundle &bundle, const std::stop_token &stop)
{
    const QStringList scenarios = findScenarios(bundle.root, stop);
    const QDir root(bundle.root);
    // Folders are watched too, since new files appear there and an editor may replace a file to save it.
    QSet<QString> paths{bundle.root, root.filePath(defaultScenarioFolder.toString()), root.filePath(u"tests"_s),
                        root.filePath(u"resources"_s)};
    QStringList files = bundle.configFiles + scenarios;
    files += defaultsFilesFor(root.filePath(defaultScenarioFolder.toString()), bundle.root);
    for (const QString &scenario : scenarios)
        files += defaultsFilesFor(QFileInfo(scenario).path(), bundle.root);
    if (bundle.trust == Bundle::Trust::Given)
        files += unignoredFiles(bundle.root, stop).filter(QRegularExpression(uR"(\.(py|toml)\z)"_s));
    for (const Diagnostic &problem : bundle.diagnostics)
        files.append(root.filePath(problem.location.file));
    for (const QString &file : files) {
        if (QFileInfo(file).isFile())
            paths << file << QFileInfo(file).path();
    }
    paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    return {scenarios, paths.values()};
}

} // namespace

BundleWatcher::BundleWatcher()
{
    // One load serves a burst of keystrokes or of saved files.
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(150);
    connect(&m_files, &QFileSystemWatcher::fileChanged, this, &BundleWatcher::reload);
    connect(&m_files, &QFileSystemWatcher::directoryChanged, this, &BundleWatcher::reload);
    connect(&m_debounceTimer, &QTimer::timeout, this, [this] {
        m_load.start([options = m_options](const std::stop_token &stop) { return loadBundle(options, stop); },
                     [this](const Bundle &bundle) {
                         follow(bundle);
                         emit loaded(bundle);
                     });
    });
}

void BundleWatcher::watch(const Bundle &first, const LoadOptions &options)
{
    m_debounceTimer.stop();
    m_load.abandon();
    m_scan.abandon();
    m_options = options;
    m_options.start = first.root;
    if (const QStringList watched = m_files.files() + m_files.directories(); !watched.isEmpty())
        m_files.removePaths(watched);
    m_scenarioFiles.clear();
    emit scenarioFilesChanged();
    follow(first);
}

void BundleWatcher::select(const QString &target, const TextMap &variables)
{
    if (target == m_options.target && variables == m_options.variables)
        return;
    m_options.target = target;
    m_options.variables = variables;
    reload();
}

void BundleWatcher::reload()
{
    m_load.abandon();
    if (!m_options.start.isEmpty())
        m_debounceTimer.start();
}

void BundleWatcher::follow(const Bundle &bundle)
{
    if (bundle.root.isEmpty())
        return;
    m_scan.start([bundle](const std::stop_token &stop) { return scanBundle(bundle, stop); },
                 [this](const Scan &scan) {
                     if (!scan.pathsToWatch.isEmpty())
                         m_files.addPaths(scan.pathsToWatch);
                     if (std::exchange(m_scenarioFiles, scan.scenarioFiles) != scan.scenarioFiles)
                         emit scenarioFilesChanged();
                 });
}

} // namespace flowbench::ui
