#include "ui/graph/graph_picture.h"

#include "ui/graph/graph_scene.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <cmath>

namespace flowbench::ui {
namespace {

QRectF framed(const GraphScene &graph)
{
    return graph.bounds().adjusted(-16, -16, 16, 16);
}

void paintOn(QPaintDevice &device, GraphScene &graph)
{
    QPainter painter(&device);
    const QRect all(0, 0, device.width(), device.height());
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(all, tint(Tone::Muted, 0));
    graph.render(&painter, all, framed(graph));
}

} // namespace

QByteArray graphSvg(GraphScene &graph, const QString &title)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(framed(graph).size().toSize());
    svg.setViewBox(QRect({}, svg.size()));
    // Qt 6.4 writes the title unescaped and later versions escape it, so special characters are removed.
    svg.setTitle(QString(title).remove(QRegularExpression(uR"([<>&"\p{C}])"_s)));
    svg.setDescription(u"Flowbench"_s);
    paintOn(svg, graph);
    return buffer.data();
}

QImage graphImage(GraphScene &graph)
{
    constexpr qreal mostPixels = 50e6;
    constexpr qreal longestSide = 32'000; // QPainter's own limit.
    const QSizeF size = framed(graph).size();
    const qreal scale = std::min({2.0, std::sqrt(mostPixels / (size.width() * size.height())),
                                  longestSide / std::max(size.width(), size.height())});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    paintOn(image, graph);
    return image;
}

} // namespace flowbench::ui
