#pragma once

#include "ui/common/theme.h"

#include <QWidget>

class QChart;

namespace flowbench::ui {

/// A chart of horizontal stacked bars. It shows only as many bars, from the first on, as fit its height.
class BarChart : public QWidget {
public:
    struct Bar {
        QString label; ///< It should say what the bar shows, since colour alone must not.
        QList<double> parts;

        bool operator==(const Bar &) const = default;
    };

    /// `tones` holds the colour of each part of a bar.
    explicit BarChart(QList<Tone> tones);

    void setBars(const QList<Bar> &bars);
    [[nodiscard]] const QList<Bar> &bars() const { return m_bars; }

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    [[nodiscard]] QList<Bar> fittingBars() const;
    void draw();

    QList<Tone> m_tones;
    QList<Bar> m_bars;
    QList<Bar> m_drawn;
    QChart *m_chart;
};

} // namespace flowbench::ui
