#pragma once

#include "ui/common/theme.h"

#include <QIcon>

namespace flowbench::ui {

/// Returns an icon from resources/icons. Its colour is looked up at each paint, so it follows the theme.
[[nodiscard]] QIcon icon(const QString &name, Tone tone = Tone::Plain);

/// Paints the icon as vector graphics, so it stays sharp at any zoom.
void paintIcon(QPainter &painter, const QString &name, const QRectF &rect, const QColor &color);

} // namespace flowbench::ui
