#include "core/common/base/diagnostic.h"

#include <algorithm>

namespace flowbench {

QString SourceLocation::text() const
{
    QString result = file;
    if (line > 0)
        result += u':' + QString::number(line);
    if (line > 0 && column > 0)
        result += u':' + QString::number(column);
    return result;
}

QString Diagnostic::text() const
{
    const QString body = (level == Level::Error ? u"error: "_s : u"warning: "_s) + message;
    return location.file.isEmpty() ? body : location.text() + u": "_s + body;
}

bool hasErrors(const Diagnostics &diagnostics)
{
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic &diagnostic) { return diagnostic.level == Diagnostic::Level::Error; });
}

} // namespace flowbench
