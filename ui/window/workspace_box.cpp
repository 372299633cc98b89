#include "ui/window/workspace_box.h"

#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/state/run_controller.h"
#include "ui/state/workspace_choice.h"

#include <QAbstractItemView>
#include <QWheelEvent>

namespace flowbench::ui {

WorkspaceBox::WorkspaceBox(WorkspaceChoice &choice, RunController &runs) : m_choice(choice), m_runs(runs)
{
    named(this, u"workspaceBox"_s, tr("Workspace"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(7);
    connect(this, &QComboBox::activated, this, &WorkspaceBox::pick);
    connect(&choice, &WorkspaceChoice::profilesChanged, this, &WorkspaceBox::list);
    connect(&choice, &WorkspaceChoice::chosenChanged, this, &WorkspaceBox::list);
    // The box is disabled during a run, so that it always shows where that run is.
    connect(&runs, &RunController::changed, this, [this] { setEnabled(!m_runs.isRunning()); });
    list();
}

void WorkspaceBox::list()
{
    const WorkspaceChoice &choice = m_choice;
    clear();
    addItem(tr("Local"));
    setCurrentIndex(0);
    for (const ProfileSummary &profile : choice.profiles()) {
        addItem(icon(u"cloud"_s), profile.name);
        setItemData(count() - 1, plainToolTip(hostText(profile.host)), Qt::ToolTipRole);
        if (profile.name == choice.chosen().name)
            setCurrentIndex(count() - 1);
    }
    addItem(choice.fault().isEmpty() ? QIcon() : icon(u"warning"_s, Tone::Bad), tr("Sign in…"));
    setItemData(count() - 1, plainToolTip(choice.fault()), Qt::ToolTipRole);
    setToolTip(plainToolTip(joinWithDots({choice.chosen().name, choice.fault()})));
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 24, 400));
}

void WorkspaceBox::pick(int index)
{
    WorkspaceChoice &choice = m_choice;
    if (index < count() - 1)
        return choice.choose(choice.profiles().value(index - 1));
    list();
    emit choice.signInRequested(choice.chosen().name);
}

void WorkspaceBox::showPopup()
{
    m_choice.readProfiles();
    QComboBox::showPopup();
}

void WorkspaceBox::wheelEvent(QWheelEvent *event)
{
    // The wheel is ignored, so that the user cannot switch from Local to Databricks by accident.
    event->ignore();
}

} // namespace flowbench::ui
