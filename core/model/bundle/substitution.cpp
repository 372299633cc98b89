#include "core/model/bundle/substitution.h"

#include <QRegularExpression>

namespace flowbench {

QList<Substitution> findSubstitutions(const QString &text)
{
    if (!text.contains(u"${"))
        return {};
    static const QString step = uR"([A-Za-z][A-Za-z0-9_-]*+(?<![_-])(?:\[[0-9]+\])*+)"_s;
    static const QRegularExpression pattern(uR"(\$\{(%1(?:\.%1)*+)\})"_s.arg(step));
    QList<Substitution> found;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text))
        found.append({match.captured(), match.captured(1).replace(u'[', u".["_s).split(u'.'), match.capturedStart()});
    return found;
}

bool isWholeSubstitution(const QString &text)
{
    if (!text.startsWith(u"${") || !text.endsWith(u'}'))
        return false;
    // One substitution may build the name in another: ${var.size_${bundle.target}}.
    const QList<Substitution> found = findSubstitutions(text);
    if (found.isEmpty() || found.first().start == 0)
        return !found.isEmpty() && found.first().text == text;
    return isWholeSubstitution(applySubstitutions(text, [](const Substitution &) { return u"x"_s; }));
}

QString applySubstitutions(const QString &text,
                           const std::function<std::optional<QString>(const Substitution &)> &valueOf)
{
    QString result;
    qsizetype copied = 0;
    for (const Substitution &substitution : findSubstitutions(text)) {
        result += QStringView(text).sliced(copied, substitution.start - copied);
        result += valueOf(substitution).value_or(substitution.text);
        copied = substitution.start + substitution.text.size();
    }
    return copied == 0 ? text : result + text.sliced(copied);
}

yaml::Node followStep(const yaml::Node &from, const QString &step)
{
    if (!step.startsWith(u'['))
        return from[step];
    bool fits = false;
    const int position = QStringView(step).sliced(1).chopped(1).toInt(&fits);
    return fits ? from.items().value(position) : yaml::Node();
}

} // namespace flowbench
