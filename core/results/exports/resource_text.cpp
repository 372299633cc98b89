#include "core/results/exports/resource_text.h"

#include "core/common/base/files.h"

#include <QRegularExpression>

namespace flowbench {

QString resourceText(const QString &name, const TextMap &values)
{
    static const QRegularExpression mark(uR"(@([A-Z_]+)@)"_s);
    static const QRegularExpression indentation(uR"(\A *)"_s);
    QStringList lines;
    for (const QString &line :
         QString::fromUtf8(readFile(u":/exports/"_s + name).value_or(QByteArray())).split(u'\n')) {
        QString filled;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch &match : mark.globalMatch(line)) {
            filled += line.sliced(copied, match.capturedStart() - copied)
                      + values.value(match.captured(1)).replace(u'\n', u'\n' + indentation.match(line).captured());
            copied = match.capturedEnd();
        }
        filled += line.sliced(copied);
        if (copied == 0 || !filled.trimmed().isEmpty())
            lines.append(filled);
    }
    static const QRegularExpression blank(uR"((?m)^ +$)"_s);
    return lines.join(u'\n').remove(blank);
}

} // namespace flowbench
