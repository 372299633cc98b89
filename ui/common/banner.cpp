#include "ui/common/banner.h"

#include "ui/common/icons.h"

#include <QBoxLayout>
#include <QPainter>

namespace flowbench::ui {
namespace {

constexpr int padding = 7;
constexpr int iconSide = 16;

/// Cuts a long message short, so that it does not push the panel below the banner out of sight.
QString shortened(const QString &text)
{
    const QString start = text.section(u'\n', 0, 3).left(500);
    return start.size() < text.size() ? start + u'…' : start;
}

} // namespace

Banner::Banner(const QString &objectName)
    : m_heading(new TextLabel({}, Tone::Plain, TextLabel::Overflow::Elide)), m_details(new TextLabel),
      m_link(new SourceLink(u"bannerLink"_s))
{
    setObjectName(objectName);
    m_heading->setObjectName(u"bannerHeading"_s);
    m_heading->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_details->setObjectName(u"bannerDetails"_s);

    QBoxLayout *top = row(nullptr, 12);
    top->addWidget(m_heading);
    top->addWidget(m_link);
    top->addStretch();
    QBoxLayout *layout = column(this, 3);
    layout->setContentsMargins(iconSide + 18, padding, 10, padding);
    layout->addLayout(top);
    layout->addWidget(m_details);
    connect(m_link, &SourceLink::followed, this, &Banner::linkFollowed);
    hide();
}

void Banner::present(const Appearance &look, const QString &details, const SourceLocation &location)
{
    m_look = look;
    m_heading->setText(look.word);
    m_heading->setTone(look.tone);
    m_details->setTextOrHide(shortened(details.trimmed()));
    m_details->setToolTip(plainToolTip(details));
    m_link->setLocation(location);
    setAccessibleName(joinWithDots({look.word, m_details->text()}));
    show();
    update();
}

void Banner::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), tint(m_look.tone, 0.09F));
    painter.fillRect(0, height() - 1, width(), 1, tint(m_look.tone, 0.25F));
    const int top = m_heading->y() + (m_heading->height() - iconSide) / 2;
    paintIcon(painter, m_look.icon, QRectF(10, top, iconSide, iconSide), toneColor(m_look.tone));
}

} // namespace flowbench::ui
