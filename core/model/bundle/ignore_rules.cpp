#include "core/model/bundle/ignore_rules.h"

#include "core/common/base/files.h"

#include <QTextStream>

namespace flowbench {
namespace {

QString toRegularExpression(QStringView pattern)
{
    QString expression;
    for (qsizetype i = 0; i < pattern.size(); ++i) {
        const QStringView rest = pattern.sliced(i);
        const bool startsStep = i == 0 || pattern[i - 1] == u'/';
        if (startsStep && rest.startsWith(u"**/")) {
            expression += u"(?:.*/)?"_s;
            i += 2;
        } else if (startsStep && rest == u"**") {
            return expression + u".+"_s;
        } else if (rest.startsWith(u'*')) {
            expression += u"[^/]*"_s;
        } else if (rest.startsWith(u'?')) {
            expression += u"[^/]"_s;
        } else if (const qsizetype end = rest.indexOf(u']', 2); rest.startsWith(u'[') && end > 0) {
            expression += (rest[1] == u'!' ? u"[^"_s : u"["_s + rest[1]) + rest.sliced(2, end - 1).toString();
            i += end;
        } else {
            i += rest.startsWith(u'\\') && rest.size() > 1 ? 1 : 0;
            expression += QRegularExpression::escape(pattern.sliced(i, 1));
        }
    }
    return expression;
}

} // namespace

void IgnoreRules::add(const QString &folder, const QStringList &lines)
{
    for (QStringView line : lines) {
        while ((line.endsWith(u' ') && !line.endsWith(u"\\ ")) || line.endsWith(u'\r'))
            line.chop(1);
        if (line.isEmpty() || line.startsWith(u'#'))
            continue;
        Rule rule{.folder = folder.endsWith(u'/') ? folder : folder + u'/',
                  .negated = line.startsWith(u'!'),
                  .foldersOnly = line.endsWith(u'/')};
        line = line.mid(rule.negated ? 1 : 0).chopped(rule.foldersOnly ? 1 : 0);
        const QString anywhere = line.contains(u'/') ? QString() : u"(?:.*/)?"_s;
        rule.pattern.setPattern(QRegularExpression::anchoredPattern(
            anywhere + toRegularExpression(line.mid(line.startsWith(u'/') ? 1 : 0))));
        if (rule.pattern.isValid())
            m_rules.append(rule);
    }
}

void IgnoreRules::addFile(const QString &folder, const QString &file)
{
    if (const Result<QByteArray> content = readFile(file))
        add(folder, QTextStream(*content).readAll().split(u'\n'));
}

std::optional<bool> IgnoreRules::verdict(const QString &path, bool isFolder) const
{
    for (auto rule = m_rules.crbegin(); rule != m_rules.crend(); ++rule) {
        if ((isFolder || !rule->foldersOnly) && path.startsWith(rule->folder)
            && rule->pattern.match(path.sliced(rule->folder.size())).hasMatch())
            return !rule->negated;
    }
    return {};
}

} // namespace flowbench
