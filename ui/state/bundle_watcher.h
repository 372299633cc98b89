#pragma once

#include "core/model/bundle/bundle.h"
#include "ui/common/latest_work.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace flowbench::ui {

/// Loads a bundle and finds its scenario files in the background, and again whenever its files change.
class BundleWatcher : public QObject {
    Q_OBJECT

public:
    BundleWatcher();

    /// Starts watching `first`, which was loaded with `options`. An empty bundle ends the watch.
    void watch(const Bundle &first, const LoadOptions &options);
    /// Sets the target and the variables, and reloads the bundle if they have changed.
    void select(const QString &target, const TextMap &variables);
    void reload();

    [[nodiscard]] bool isLoading() const { return m_debounceTimer.isActive() || m_load.isBusy(); }
    [[nodiscard]] const QStringList &scenarioFiles() const { return m_scenarioFiles; }

signals:
    void loaded(const flowbench::Bundle &bundle);
    void scenarioFilesChanged();

private:
    void follow(const Bundle &bundle);

    LoadOptions m_options;
    QStringList m_scenarioFiles;
    QFileSystemWatcher m_files;
    QTimer m_debounceTimer;
    LatestWork m_load;
    LatestWork m_scan;
};

} // namespace flowbench::ui
