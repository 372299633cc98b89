#include "ui/common/icons.h"

#include "core/common/base/files.h"

#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <map>

namespace flowbench::ui {
namespace {

class TonedIconEngine : public QIconEngine {
public:
    TonedIconEngine(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRectF square(0, 0, side, side);
        square.moveCenter(QRectF(rect).center());
        paintIcon(*painter, m_name, square, colorIn(mode));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

    [[nodiscard]] QIconEngine *clone() const override { return new TonedIconEngine(m_name, m_tone); }

private:
    [[nodiscard]] QColor colorIn(QIcon::Mode mode) const
    {
        if (mode == QIcon::Selected)
            return QPalette().color(QPalette::HighlightedText);
        return mode == QIcon::Disabled ? tint(Tone::Muted, 0.5F) : toneColor(m_tone);
    }

    QString m_name;
    Tone m_tone;
};

} // namespace

QIcon icon(const QString &name, Tone tone)
{
    return QIcon(new TonedIconEngine(name, tone));
}

void paintIcon(QPainter &painter, const QString &name, const QRectF &rect, const QColor &color)
{
    static std::map<std::pair<QString, QRgb>, QSvgRenderer> renderers;
    const auto [entry, isNew] = renderers.try_emplace({name, color.rgb()});
    if (isNew) {
        QByteArray drawing = readFile(u":/icons/%1.svg"_s.arg(name)).value_or(QByteArray());
        entry->second.load(drawing.replace("currentColor", color.name().toLatin1()));
    }
    entry->second.render(&painter, rect);
}

} // namespace flowbench::ui
