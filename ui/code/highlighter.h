#pragma once

#include <QColor>
#include <QList>
#include <QString>

#include <stop_token>

namespace flowbench::ui {

struct ColoredSpan {
    int line = 0; ///< From 0.
    int start = 0;
    int length = 0;
    QColor color;
};

/// Colours `text` by KSyntaxHighlighting's definition `syntax`, such as "Python", in its theme `theme`.
/// Without the library's program or that definition there are no spans. Blocks; any thread may call it.
[[nodiscard]] QList<ColoredSpan> highlight(const QString &text, const QString &syntax, const QString &theme,
                                           const std::stop_token &stop = {});

} // namespace flowbench::ui
