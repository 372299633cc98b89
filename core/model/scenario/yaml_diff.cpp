#include "core/model/scenario/yaml_diff.h"

#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_text.h"

namespace flowbench {

QStringList changedLines(const QJsonObject &before, const QJsonObject &after, bool withContext, const QString &indent)
{
    QStringList keys = before.keys() + after.keys();
    keys.sort();
    keys.removeDuplicates();
    QStringList lines;
    for (const QString &key : std::as_const(keys)) {
        const auto add = [&](QChar mark, const QJsonValue &value) {
            for (const QString &line : value.isUndefined() ? QStringList() : entryLines(indent, key, nodeFor(value)))
                lines.append(mark + u" "_s + line);
        };
        if (before[key] == after[key]) {
            add(u' ', withContext ? before[key] : QJsonValue::Undefined);
        } else if (before[key].isObject() && after[key].isObject()) {
            lines << u"  %1%2:"_s.arg(indent, key)
                  << changedLines(before[key].toObject(), after[key].toObject(), withContext, indent + u"  "_s);
        } else {
            add(u'-', before[key]);
            add(u'+', after[key]);
        }
    }
    return lines;
}

} // namespace flowbench
