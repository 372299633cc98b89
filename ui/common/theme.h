#pragma once

#include <QColor>

namespace flowbench::ui {

enum class Theme { System, Light, Dark };

/// What a colour means. Each has a light and a dark shade that reads as text.
enum class Tone { Plain, Muted, Accent, Good, Caution, Bad };

void applyTheme(Theme theme);

// These follow the application's palette, so ask again at each paint.
[[nodiscard]] bool isDarkTheme();
[[nodiscard]] QColor toneColor(Tone tone);
/// The content background with `share` of the tone mixed in.
[[nodiscard]] QColor tint(Tone tone, float share);
[[nodiscard]] QColor borderColor();

[[nodiscard]] QColor mix(const QColor &from, const QColor &to, float share);

} // namespace flowbench::ui
