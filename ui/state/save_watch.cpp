#include "ui/state/save_watch.h"

#include "core/common/base/files.h"
#include "core/model/bundle/synced_files.h"
#include "core/run/backend/run_origin.h"
#include "ui/state/launcher.h"
#include "ui/state/open_bundle.h"
#include "ui/state/run_controller.h"
#include "ui/state/scenario_document.h"

#include <QFileInfo>

namespace flowbench::ui {

SaveWatch::SaveWatch(ScenarioDocument &document, OpenBundle &openBundle, RunController &runs, Launcher &launcher)
    : m_document(document), m_openBundle(openBundle), m_runs(runs), m_launcher(launcher)
{
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(200);
    connect(&m_files, &QFileSystemWatcher::fileChanged, &m_debounceTimer, qOverload<>(&QTimer::start));
    connect(&m_files, &QFileSystemWatcher::directoryChanged, &m_debounceTimer, qOverload<>(&QTimer::start));
    connect(&m_debounceTimer, &QTimer::timeout, this, &SaveWatch::scan);
    connect(&runs, &RunController::finished, this, &SaveWatch::runIfDue, Qt::QueuedConnection);
    connect(&document, &ScenarioDocument::replaced, this, [this] {
        if (m_digests && !m_digests->contains(m_document.path()))
            setOn(m_isOn);
    });
    connect(&openBundle, &OpenBundle::opened, this, [this] { setOn(m_isOn); });
}

void SaveWatch::setOn(bool isOn)
{
    m_isOn = isOn;
    m_isDue = false;
    m_digests.reset();
    m_scanning.abandon();
    if (const QStringList watched = m_files.files() + m_files.directories(); !watched.isEmpty())
        m_files.removePaths(watched);
    scan();
}

void SaveWatch::scan()
{
    if (!m_isOn || !m_openBundle.hasBundle())
        return;
    const auto work = [bundle = m_openBundle.bundle(), scenario = m_document.path()](const std::stop_token &stop) {
        QStringList files = syncedFiles(bundle, stop);
        TextMap digests = readCode(bundle, files).digests;
        digests.insert(scenario, digestOf(readFile(scenario).value_or(QByteArray())));
        // Folders are watched too, since an editor may replace a file to save it.
        for (const QString &file : files + (scenario.isEmpty() ? QStringList() : QStringList{scenario}))
            files << file << QFileInfo(file).path();
        files.removeDuplicates();
        return std::pair(digests, files);
    };
    m_scanning.start(work, [this](const std::pair<TextMap, QStringList> &found) {
        if (!found.second.isEmpty())
            m_files.addPaths(found.second);
        m_isDue |= m_digests && *m_digests != found.first;
        m_digests = found.first;
        runIfDue();
    });
}

void SaveWatch::runIfDue()
{
    if (!m_runs.isRunning() && std::exchange(m_isDue, false))
        m_launcher.runChanged();
}

} // namespace flowbench::ui
