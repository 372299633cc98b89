#pragma once

#include <QByteArray>
#include <QImage>

namespace flowbench::ui {

class GraphScene;

// Both functions render the whole graph as it looks now, in the window's theme.

[[nodiscard]] QByteArray graphSvg(GraphScene &graph, const QString &title);
/// Renders at a scale of 2, or as near to that as 50 million pixels allow.
[[nodiscard]] QImage graphImage(GraphScene &graph);

} // namespace flowbench::ui
