#include "core/common/base/files.h"
#include "core/common/base/process.h"
#include "ui/code/highlighter.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace flowbench::ui {
namespace {

const QString program = u"kate-syntax-highlighter"_s;

/// Reads text in which ESC [ 38;2;R;G;B m starts a colour and ESC [ 0 m ends it.
QList<ColoredSpan> readTerminalColors(const QString &output)
{
    static const QRegularExpression piece(uR"(\x1b\[([0-9;]*)([mK])|\n|[^\x1b\n]+)"_s);
    static const QRegularExpression foreground(uR"((?:^|;)38;2;(\d+);(\d+);(\d+))"_s);
    QList<ColoredSpan> spans;
    ColoredSpan next;
    for (const QRegularExpressionMatch &match : piece.globalMatch(output)) {
        if (match.capturedView(2) == u"m") {
            const QRegularExpressionMatch rgb = foreground.match(match.captured(1));
            const auto channel = [&rgb](int number) { return rgb.capturedView(number).toInt(); };
            next.color = rgb.hasMatch() ? QColor(channel(1), channel(2), channel(3)) : QColor();
        } else if (match.capturedView() == u"\n") {
            ++next.line;
            next.start = 0;
        } else if (!match.hasCaptured(2)) {
            next.length = int(match.capturedLength());
            if (next.color.isValid())
                spans.append(next);
            next.start += next.length;
        }
    }
    return spans;
}

} // namespace

QList<ColoredSpan> highlight(const QString &text, const QString &syntax, const QString &theme,
                             const std::stop_token &stop)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        return {};
    const QString input = folder.filePath(u"source"_s);
    const QString output = folder.filePath(u"colored"_s);
    Command command{program,
                    {u"--syntax"_s, syntax, u"--theme"_s, theme, u"--output-format=ansi"_s, u"--no-ansi-background"_s,
                     u"--output"_s, output, input}};
    command.environment.insert(u"LC_ALL"_s, u"C.UTF-8"_s);
    return writeFile(input, QString(text).replace(u'\x1b', u' ').toUtf8())
        .and_then([&] { return runChecked(command, {}, stop); })
        .and_then([&](const QString &) { return readFile(output); })
        .map([](const QByteArray &colored) { return readTerminalColors(QString::fromUtf8(colored)); })
        .value_or(QList<ColoredSpan>());
}

QString highlighterAdvice()
{
    return QStandardPaths::findExecutable(program).isEmpty()
               ? Tr::tr("To see code in colour, install the program %1. Debian 12 and Ubuntu have it in the package "
                        "libkf5syntaxhighlighting-tools.")
                     .arg(program)
               : QString();
}

} // namespace flowbench::ui
