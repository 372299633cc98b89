#include "ui/common/theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace flowbench::ui {
namespace {

QPalette paletteOf(const QColor &window, const QColor &base, const QColor &text, const QColor &accent)
{
    QPalette palette(mix(base, text, 0.04F), window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mix(base, text, 0.03F));
    palette.setColor(QPalette::Highlight, QColor(0x2f62d9));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::PlaceholderText, mix(base, text, 0.5F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mix(window, text, 0.4F));
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme)
{
    if (theme == Theme::Light)
        QGuiApplication::setPalette(paletteOf(0xf5f6f8, Qt::white, 0x1c2230, 0x2457cc));
    else if (theme == Theme::Dark)
        QGuiApplication::setPalette(paletteOf(0x21252e, 0x191c23, 0xe2e5ec, 0x7aa5ff));
    else
        QGuiApplication::setPalette(QPalette()); // A palette with nothing set gives way to the system's.
}

bool isDarkTheme()
{
    const QPalette palette = QGuiApplication::palette();
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor toneColor(Tone tone)
{
    const auto shade = [](QRgb light, QRgb dark) { return QColor(isDarkTheme() ? dark : light); };
    switch (tone) {
    case Tone::Muted:
        return shade(0x626b7c, 0x9aa3b5);
    case Tone::Accent:
        return shade(0x2457cc, 0x7aa5ff);
    case Tone::Good:
        return shade(0x16793f, 0x56cc87);
    case Tone::Caution:
        return shade(0x9a6200, 0xe8b350);
    case Tone::Bad:
        return shade(0xc42b2b, 0xff8080);
    case Tone::Plain:
        break;
    }
    return QGuiApplication::palette().color(QPalette::Text);
}

QColor tint(Tone tone, float share)
{
    return mix(QGuiApplication::palette().color(QPalette::Base), toneColor(tone), share);
}

QColor borderColor()
{
    return tint(Tone::Muted, 0.28F);
}

QColor mix(const QColor &from, const QColor &to, float share)
{
    const auto between = [share](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

} // namespace flowbench::ui
