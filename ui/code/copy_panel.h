#pragma once

#include "ui/common/widgets.h"

namespace flowbench::ui {

class CodeView;
class ShownRun;

/// How the copy that Run creates differs from the bundle's job.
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
