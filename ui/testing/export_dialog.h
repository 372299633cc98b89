#pragma once

#include "core/results/exports/export.h"
#include "ui/common/latest_work.h"
#include "ui/common/widgets.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QPushButton;

namespace flowbench::ui {

class Banner;
class CodeView;
class OpenBundle;
class ScenarioDocument;
class ShownRun;

/// Previews the open scenario in another format, such as a pytest test, for the user to copy or save.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `work` must outlive the dialog, so that closing the dialog does not wait for the thread.
    ExportDialog(ScenarioDocument &document, OpenBundle &openBundle, ShownRun &shown, LatestWork &work,
                 QWidget *parent);

private:
    [[nodiscard]] QWidget *createOptions();
    void start();
    void present(const Result<Exported> &exported);
    void showWhetherUsable();
    void save();

    Runnable m_subject;
    LatestWork &m_work;
    Exported m_exported;
    QComboBox *m_kind;
    QLineEdit *m_ids;
    QCheckBox *m_repair;
    QCheckBox *m_partial;
    Banner *m_omissions;
    Panel *m_panel;
    CodeView *m_preview;
    QPushButton *m_copy;
    QPushButton *m_save;
};

} // namespace flowbench::ui
