#include "core/workspace/api/databricks/ipython_trace.h"

#include "core/workspace/scheduler/task_run.h"

namespace flowbench {
namespace {

constexpr qsizetype ruleWidth = 75;

QString inRed(const QString &text)
{
    return u"\x1b[31m%1\x1b[39m"_s.arg(text);
}

QString inGreen(const QString &text)
{
    return u"\x1b[32m%1\x1b[39m"_s.arg(text);
}

struct Frame {
    QString place;
    int line = 0;
};

Frame frameOf(const QString &file, int line, const QString &function, const TaskRun &run)
{
    static const QRegularExpression jupyterCell(uR"(, cell (\d+)>\z)"_s);
    const auto inCell = [&](qint64 number, int lineInCell) {
        return Frame{u"<command-%1>, line %2"_s.arg(run.id() + number).arg(lineInCell), lineInCell};
    };
    if (const QRegularExpressionMatch cell = jupyterCell.match(file); cell.hasMatch())
        return inCell(cell.captured(1).toInt(), line);
    const QList<Cell> &cells = run.results().detail.cells;
    const bool isNotebook = !cells.isEmpty() && file.section(u'.', 0, -2).endsWith(run.task().codePath());
    for (qsizetype number = isNotebook ? cells.size() : 0; number > 0; --number) {
        if (const int first = cells[number - 1].line; first > 0 && first <= line)
            return inCell(number, line - first + 1);
    }
    const QString call = function.isEmpty() || function == u"<module>" ? QString() : u", in %1()"_s.arg(function);
    return {u"%1:%2%3"_s.arg(file, QString::number(line), call), line};
}

} // namespace

QString ipythonTrace(const TaskError &error, const TaskRun &run)
{
    static const QRegularExpression frameLine(uR"re(\A  File "(.*)", line (\d+)(?:, in (.*))?\z)re"_s);
    static const QRegularExpression marks(uR"(\A +[~^]+\z)"_s);
    const QString title = u"Traceback (most recent call last)"_s;
    if (error.trace.contains(u"+ Exception Group "_s + title))
        return {};
    QStringList lines;
    int lineToQuote = 0;
    for (const QString &line : error.trace.trimmed().split(u'\n')) {
        const int quoted = std::exchange(lineToQuote, 0);
        if (line == title + u':') {
            lines << inRed(QString(ruleWidth, u'-'))
                  << inRed(error.type) + title.rightJustified(ruleWidth - error.type.size());
        } else if (const QRegularExpressionMatch match = frameLine.match(line); match.hasMatch()) {
            const Frame frame = frameOf(match.captured(1), match.captured(2).toInt(), match.captured(3), run);
            lines << u"File "_s + inGreen(frame.place);
            lineToQuote = frame.line;
        } else if (quoted != 0 && line.startsWith(u"    ")) {
            lines << inGreen(u"> %1"_s.arg(quoted).rightJustified(7, u'-')) + line.sliced(3) << QString();
        } else if (!line.contains(marks)) {
            lines << line;
        }
    }
    return lines.join(u'\n');
}

} // namespace flowbench
