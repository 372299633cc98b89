#pragma once

#include <QByteArray>
#include <QImage>

namespace flowbench::ui {

class GraphScene;

// The whole graph as it looks now, in the window's theme.

[[nodiscard]] QByteArray graphSvg(GraphScene &graph, const QString &title);
/// At twice its reading size, or as near to that as 50 million pixels allow.
[[nodiscard]] QImage graphImage(GraphScene &graph);

} // namespace flowbench::ui
