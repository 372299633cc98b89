#pragma once

#include "core/common/base/result.h"

#include <QPolygonF>
#include <QSizeF>

#include <stop_token>

namespace flowbench::ui {

/// All that decides a layout. It holds no text, so none of a bundle's can reach Graphviz.
struct GraphShape {
    QList<QSizeF> nodes;
    QList<std::pair<int, int>> edges; ///< From and to, as positions in `nodes`. No pair comes twice.

    bool operator==(const GraphShape &) const = default;
};

/// In the order of the shape's lists.
struct GraphLayout {
    QList<QPointF> centres;
    QList<QPolygonF> curves; ///< A start, then three points for each cubic segment.
};

/// Lays the graph out from left to right with `dot`. Blocks.
[[nodiscard]] Result<GraphLayout> layOut(const GraphShape &shape, const std::stop_token &stop = {});

} // namespace flowbench::ui
