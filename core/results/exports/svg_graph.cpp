#include "core/results/exports/svg_graph.h"

#include <QPoint>

namespace flowbench {

namespace {

constexpr int nodeWidth = 170;
constexpr int nodeHeight = 44;
constexpr int columnPitch = nodeWidth + 56;
constexpr int rowPitch = nodeHeight + 18;
constexpr int margin = 4;

QString shortened(const QString &text, qsizetype most)
{
    return text.size() > most ? text.first(most - 1) + u'…' : text;
}

QHash<QString, QPoint> cellsOf(const Job &job)
{
    QHash<QString, QPoint> cells;
    QSet<std::pair<int, int>> taken;
    for (const Task *task : job.inRunOrder()) {
        QPoint cell;
        for (const QString &above : job.dependencies(task->key)) {
            if (cells[above].x() >= cell.x())
                cell = cells[above] + QPoint(1, 0);
        }
        while (taken.contains({cell.x(), cell.y()}))
            ++cell.ry();
        taken.insert({cell.x(), cell.y()});
        cells.insert(task->key, cell);
    }
    return cells;
}

QPoint cornerOf(const QPoint &cell)
{
    return {margin + cell.x() * columnPitch, margin + cell.y() * rowPitch};
}

Markup::Attributes at(const QPoint &point)
{
    return {{"x", QString::number(point.x())}, {"y", QString::number(point.y())}};
}

/// An edge that skips columns is routed between the rows, so that no node hides it.
void addEdge(Markup &html, const QPoint &fromCorner, const QPoint &toCorner, std::optional<bool> outcome)
{
    constexpr int gap = columnPitch - nodeWidth;
    const QPoint from = fromCorner + QPoint(nodeWidth, nodeHeight / 2);
    const QPoint to = toCorner + QPoint(0, nodeHeight / 2);
    const auto bend = [](const QPoint &start, int y) {
        return u" C%1 %2 %1 %3 %4 %3"_s.arg(start.x() + gap / 2).arg(start.y()).arg(y).arg(start.x() + gap);
    };
    const int lane = from.y() + rowPitch / 2;
    const QString way = to.x() - from.x() > gap
                            ? bend(from, lane) + u" H%1"_s.arg(to.x() - gap) + bend({to.x() - gap, lane}, to.y())
                            : bend(from, to.y());
    html.add("path", {{"d", u"M%1 %2"_s.arg(from.x()).arg(from.y()) + way}});
    if (outcome)
        html.add("text", at(to + QPoint(-32, -5)) << std::pair("class", u"note"_s), plainText(*outcome));
}

} // namespace

void addSvgGraph(Markup &html, const Job &job, const std::function<SvgNode(const Task &)> &nodeOf)
{
    const QHash<QString, QPoint> cells = cellsOf(job);
    QPoint last;
    for (const QPoint &cell : cells)
        last = {std::max(last.x(), cell.x()), std::max(last.y(), cell.y())};
    const QPoint size = cornerOf(last) + QPoint(nodeWidth + margin, rowPitch);
    const auto scroller = html.open("div", {{"class", u"graph"_s}});
    const auto svg = html.open("svg", {{"width", QString::number(size.x())},
                                       {"height", QString::number(size.y())},
                                       {"role", u"img"_s},
                                       {"aria-label", Tr::tr("The graph of %1").arg(job.name())}});
    for (const Task *task : job.inRunOrder()) {
        const QPoint corner = cornerOf(cells[task->key]);
        for (const Dependency &above : task->dependsOn) {
            if (cells.contains(above.taskKey))
                addEdge(html, cornerOf(cells[above.taskKey]), corner, above.outcome);
        }
        const SvgNode node = nodeOf(*task);
        const auto group = html.open("g", {{"class", node.tone}});
        html.add("title", {}, task->key + u": "_s + node.status);
        html.add("rect", at(corner)
                             + Markup::Attributes{{"width", QString::number(nodeWidth)},
                                                  {"height", QString::number(nodeHeight)},
                                                  {"rx", u"6"_s}});
        html.add("text", at(corner + QPoint(9, 18)) << std::pair("class", u"key"_s), shortened(task->key, 20));
        html.add("text", at(corner + QPoint(9, 35)) << std::pair("class", u"note"_s), shortened(node.status, 27));
    }
}

} // namespace flowbench
