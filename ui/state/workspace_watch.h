#pragma once

#include "core/run/client/workspace_overview.h"
#include "ui/common/latest_work.h"

#include <QTimer>

namespace flowbench::ui {

/// Polls the local workspace in the background, while it is running, for other clients' runs and whether triggers fire.
class WorkspaceWatch : public QObject {
    Q_OBJECT

public:
    WorkspaceWatch();

    void start();
    /// Switches the triggers on or off. Unlike polling, this starts the local workspace if it is not running.
    void setTriggersOn(bool isOn);

    [[nodiscard]] const WorkspaceOverview &overview() const { return m_overview; }
    /// Returns the value of a setTriggersOn() call that is still pending, if there is one.
    [[nodiscard]] std::optional<bool> wantedTriggers() const { return m_wantedTriggers; }

signals:
    void changed();
    void switchFailed(const flowbench::Error &error);

private:
    void read();

    WorkspaceOverview m_overview;
    std::optional<bool> m_wantedTriggers;
    QTimer m_clock;
    LatestWork m_asking;
};

} // namespace flowbench::ui
