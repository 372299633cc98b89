#include "ui/common/bar_chart.h"

#include "core/common/base/text.h"
#include "ui/common/widgets.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QValueAxis>
#include <numeric>

namespace flowbench::ui {

BarChart::BarChart(QList<Tone> tones) : m_tones(std::move(tones)), m_chart(new QChart)
{
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({2, 4, 10, 0});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    auto *view = named(new QChartView(m_chart), u"chartView"_s, Tr::tr("Bar chart"));
    view->setFrameShape(QFrame::NoFrame);
    view->setBackgroundRole(QPalette::Base);
    view->setFocusPolicy(Qt::NoFocus);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    column(this)->addWidget(view);
}

void BarChart::setBars(const QList<Bar> &bars)
{
    m_bars = bars;
    if (fittingBars() != m_drawn)
        draw();
}

QList<BarChart::Bar> BarChart::fittingBars() const
{
    const int barHeight = fontMetrics().height() + 10; // With less room, the axis elides its labels to dots.
    return m_bars.mid(0, std::max(1, height() / barHeight - 2));
}

void BarChart::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        draw();
}

void BarChart::resizeEvent(QResizeEvent *)
{
    setBars(m_bars);
}

void BarChart::draw()
{
    m_drawn = fittingBars();
    m_chart->removeAllSeries();
    for (QAbstractAxis *axis : m_chart->axes()) {
        m_chart->removeAxis(axis);
        delete axis;
    }
    auto *series = new QHorizontalStackedBarSeries;
    series->setBarWidth(0.62);
    for (const Tone tone : std::as_const(m_tones)) {
        auto *set = new QBarSet({});
        set->setColor(tint(tone, 0.8F));
        set->setBorderColor(Qt::transparent);
        for (auto bar = m_drawn.crbegin(); bar != m_drawn.crend(); ++bar)
            set->append(bar->parts.value(series->count()));
        series->append(set);
    }
    QStringList labels;
    QStringList spoken;
    double longest = 0;
    for (const Bar &bar : std::as_const(m_drawn)) {
        // An axis reads its labels as markup and drops duplicates, so they are escaped and made unique.
        QString label = bar.label.toHtmlEscaped();
        while (labels.contains(label))
            label += u' ';
        labels.prepend(label);
        spoken.append(bar.label);
        longest = std::max(longest, std::reduce(bar.parts.begin(), bar.parts.end()));
    }
    setAccessibleDescription(spoken.join(u'\n'));
    m_chart->addSeries(series);
    auto *names = new QBarCategoryAxis;
    names->setCategories(labels);
    names->setGridLineVisible(false);
    auto *values = new QValueAxis;
    values->setLabelFormat(u"%g"_s);
    values->setTickCount(3);
    values->setGridLineColor(borderColor());
    for (const auto &[axis, side] :
         {std::pair<QAbstractAxis *, Qt::Alignment>(names, Qt::AlignLeft), {values, Qt::AlignBottom}}) {
        axis->setLabelsFont(scaledFont(font(), 0.9));
        axis->setLabelsColor(toneColor(axis == names ? Tone::Plain : Tone::Muted));
        axis->setLineVisible(false);
        m_chart->addAxis(axis, side);
        series->attachAxis(axis);
    }
    values->setRange(0, longest > 0 ? longest : 1);
    values->applyNiceNumbers();
}

} // namespace flowbench::ui
