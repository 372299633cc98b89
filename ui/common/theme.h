#pragma once

#include <QColor>

namespace flowbench::ui {

enum class Theme { System, Light, Dark };

/// The meaning of a colour. Each tone has a shade for light themes and one for dark themes, both legible as text.
enum class Tone { Plain, Muted, Accent, Good, Caution, Bad };

void applyTheme(Theme theme);

// These functions depend on the application's palette, so call them at each paint rather than caching a result.
[[nodiscard]] bool isDarkTheme();
[[nodiscard]] QColor toneColor(Tone tone);
/// Returns the palette's base colour with `share` (0 to 1) of the tone mixed in.
[[nodiscard]] QColor tint(Tone tone, float share);
[[nodiscard]] QColor borderColor();

[[nodiscard]] QColor mix(const QColor &from, const QColor &to, float share);

} // namespace flowbench::ui
