#pragma once

#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace flowbench::ui {

/// A tinted strip with an icon, a heading, details and a link to a source line. It is hidden until present().
class Banner : public QWidget {
    Q_OBJECT

public:
    explicit Banner(const QString &objectName);

    /// Shows the banner, with `look.word` as its heading.
    void present(const Appearance &look, const QString &details = {}, const SourceLocation &location = {});

signals:
    void linkFollowed(const flowbench::SourceLocation &location);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Appearance m_look;
    TextLabel *m_heading;
    TextLabel *m_details;
    SourceLink *m_link;
};

} // namespace flowbench::ui
