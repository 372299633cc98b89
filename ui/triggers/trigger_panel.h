#pragma once

#include "core/model/jobs/trigger_preview.h"
#include "ui/common/latest_work.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace flowbench::ui {

class Banner;
class Panel;
class TablePanel;
class TextLabel;
class TriggerTimeline;
class Navigation;
class ShownRun;
class WorkspaceWatch;

/// Previews the runs that the job's trigger would start, queue or skip, and switches the local workspace's triggers.
class TriggerPanel : public QWidget {
    Q_OBJECT

public:
    TriggerPanel(Navigation &navigation, WorkspaceWatch &workspace, ShownRun &shown);

    [[nodiscard]] QAction *switchAction() const { return m_switch; }
    /// Focuses the time line. It is not the focus proxy, since Tab would then skip the controls above it.
    void focusPreview();

protected:
    void showEvent(QShowEvent *event) override;

private:
    struct Preview;

    [[nodiscard]] QWidget *createSwitchBar();
    [[nodiscard]] QWidget *createControls();
    [[nodiscard]] QWidget *createChangeBar();
    void followJob();
    void presentTrigger();
    void preview();
    void adopt(const Result<Preview> &preview);

    WorkspaceWatch &m_workspace;
    ShownRun &m_shown;
    QAction *m_switch;
    Panel *m_body;
    QWidget *m_content;
    Banner *m_banner;
    QComboBox *m_choice;
    QComboBox *m_span;
    QLineEdit *m_duration;
    TextLabel *m_tally;
    TriggerTimeline *m_timeline;
    QWidget *m_changeBar = nullptr;
    TablePanel *m_runs;
    QJsonObject m_settings;
    QList<Trigger> m_triggers;
    QString m_spanChosenFor; ///< The title of the trigger for which `m_span` was filled.
    bool m_isPreviewDue = false;
    LatestWork m_previewing;
};

} // namespace flowbench::ui
