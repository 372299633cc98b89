#pragma once

#include <QColor>
#include <QList>
#include <QString>

#include <stop_token>

namespace flowbench::ui {

struct ColoredSpan {
    int line = 0; ///< Counted from 0.
    int start = 0;
    int length = 0;
    QColor color;
};

/// Colours `text` with the KSyntaxHighlighting definition `syntax`, such as "Python", and its theme `theme`. Returns no
/// spans if the highlighter program or the definition is missing. Blocks; any thread may call it.
[[nodiscard]] QList<ColoredSpan> highlight(const QString &text, const QString &syntax, const QString &theme,
                                           const std::stop_token &stop = {});

/// Tells the user what to install to get colours. It is empty if nothing is missing.
[[nodiscard]] QString highlighterAdvice();

} // namespace flowbench::ui
