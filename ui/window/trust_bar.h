#pragma once

#include <QWidget>

namespace flowbench::ui {

class Workbench;

/// Asks, once for each folder, whether the bundle's Python resources and mutators may run.
class TrustBar : public QWidget {
    Q_OBJECT

public:
    explicit TrustBar(Workbench &bench);

private:
    void answer(bool isTrusted);

    Workbench &m_bench;
};

} // namespace flowbench::ui
