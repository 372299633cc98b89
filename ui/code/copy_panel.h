#pragma once

#include "ui/common/widgets.h"

namespace flowbench::ui {

class CodeView;
class Workbench;

/// How the copy that Run creates differs from the bundle's job.
class CopyPanel : public Panel {
    Q_OBJECT

public:
    explicit CopyPanel(Workbench &bench);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();

    Workbench &m_bench;
    CodeView *m_view;
};

} // namespace flowbench::ui
