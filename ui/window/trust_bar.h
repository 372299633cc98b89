#pragma once

#include <QWidget>

namespace flowbench::ui {

class OpenBundle;

/// Asks, once for each folder, whether the bundle's Python resources and mutators may run.
class TrustBar : public QWidget {
    Q_OBJECT

public:
    explicit TrustBar(OpenBundle &openBundle);

private:
    void answer(bool isTrusted);

    OpenBundle &m_openBundle;
};

} // namespace flowbench::ui
