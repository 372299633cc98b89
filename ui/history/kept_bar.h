#pragma once

#include <QWidget>

namespace flowbench::ui {

class Banner;
class Workbench;

/// Says that the panels show a kept run or another client's, and leads back.
class KeptBar : public QWidget {
    Q_OBJECT

public:
    explicit KeptBar(Workbench &bench);

private:
    void refresh();

    Workbench &m_bench;
    Banner *m_banner;
    QWidget *m_buttons;
    QWidget *m_makeLocal;
};

} // namespace flowbench::ui
