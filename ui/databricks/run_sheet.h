#pragma once

#include "core/databricks/preflight/review.h"
#include "ui/common/latest_work.h"

#include <QDialog>

class QCheckBox;
class QPushButton;

namespace flowbench::ui {

class Banner;
class ReviewList;
class RunOptionsForm;
class TextLabel;
class Workbench;

/// The dialog in which the user reviews and confirms a run on Databricks. Accepting it starts the run.
class RunSheet : public QDialog {
    Q_OBJECT

public:
    /// `work` must outlive the dialog, so that closing the dialog does not wait for the thread.
    RunSheet(Workbench &bench, LatestWork &work, QWidget *parent);

    void accept() override;
    void reject() override;

private:
    struct Reviewed {
        Scenario scenario; ///< The open scenario without the effects that are switched off.
        Review review;
    };

    void arrange();
    void review();
    void adopt(const Reviewed &reviewed);
    void refresh();
    /// Returns the reason why the run cannot start yet, or an empty string if it can.
    [[nodiscard]] QString obstacle() const;
    [[nodiscard]] bool readsStaleTables() const;

    Workbench &m_bench;
    LatestWork &m_work;
    QList<Effect> m_switchedOff;
    Reviewed m_reviewed;
    QString m_reviewedTarget;
    Banner *m_heading;
    ReviewList *m_list;
    QCheckBox *m_keepsChanges;
    QCheckBox *m_acceptsStale;
    QCheckBox *m_confirmsProduction;
    RunOptionsForm *m_options;
    TextLabel *m_obstacle;
    QPushButton *m_run;
};

} // namespace flowbench::ui
