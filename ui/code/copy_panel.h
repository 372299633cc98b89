#pragma once

#include "ui/common/widgets.h"

namespace flowbench::ui {

class CodeView;
class ShownRun;

/// Shows how the copy of the job that Run creates differs from the job in the bundle.
class CopyPanel : public Panel {
    Q_OBJECT

public:
    explicit CopyPanel(ShownRun &shown);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();

    ShownRun &m_shown;
    CodeView *m_view;
};

} // namespace flowbench::ui
