#include "ui/state/workspace_watch.h"

namespace flowbench::ui {

WorkspaceWatch::WorkspaceWatch()
{
    m_clock.setInterval(1000);
    connect(&m_clock, &QTimer::timeout, this, &WorkspaceWatch::read);
}

void WorkspaceWatch::start()
{
    m_clock.start();
    read();
}

void WorkspaceWatch::read()
{
    if (m_asking.isBusy())
        return;
    m_asking.start(readWorkspaceOverview, [this](const WorkspaceOverview &overview) {
        if (std::exchange(m_overview, overview) != overview)
            emit changed();
    });
}

void WorkspaceWatch::setTriggersOn(bool isOn)
{
    m_wantedTriggers = isOn;
    emit changed();
    m_asking.start(
        [isOn](const std::stop_token &stop) {
            const Result<> switched = switchTriggers(isOn, stop);
            return std::pair(switched, readWorkspaceOverview(stop));
        },
        [this](const std::pair<Result<>, WorkspaceOverview> &answer) {
            m_wantedTriggers.reset();
            m_overview = answer.second;
            emit changed();
            if (!answer.first)
                emit switchFailed(answer.first.error());
        });
}

} // namespace flowbench::ui
