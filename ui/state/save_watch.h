#pragma once

#include "core/common/base/text.h"
#include "ui/common/latest_work.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace flowbench::ui {

class Workbench;

/// Watch mode: when a save changes the bundle's code or the scenario's file, it re-runs what that affects.
class SaveWatch : public QObject {
public:
    explicit SaveWatch(Workbench &bench);

    void setOn(bool isOn);

private:
    void scan();
    void runIfDue();

    Workbench &m_bench;
    bool m_isOn = false;
    bool m_isDue = false;
    std::optional<TextMap> m_digests;
    QFileSystemWatcher m_files;
    QTimer m_settling;
    LatestWork m_scanning;
};

} // namespace flowbench::ui
