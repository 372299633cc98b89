#pragma once

#include "ui/common/theme.h"

#include <QIcon>

namespace flowbench::ui {

/// A drawing from resources/icons, in the shade that the tone has whenever it is painted.
[[nodiscard]] QIcon icon(const QString &name, Tone tone = Tone::Plain);

/// As vectors, so it stays sharp at any zoom.
void paintIcon(QPainter &painter, const QString &name, const QRectF &rect, const QColor &color);

} // namespace flowbench::ui
