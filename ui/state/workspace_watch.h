#pragma once

#include "core/run/client/workspace_overview.h"
#include "ui/common/latest_work.h"

#include <QTimer>

namespace flowbench::ui {

/// Other clients' runs, and whether triggers fire, read in the background from the local workspace while one runs.
class WorkspaceWatch : public QObject {
    Q_OBJECT

public:
    WorkspaceWatch();

    void start();
    /// Only this starts a workspace.
    void setTriggersOn(bool isOn);

    [[nodiscard]] const WorkspaceOverview &overview() const { return m_overview; }
    /// What setTriggersOn() is still asking for.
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
