#include "core/review/sql_tokens.h"

#include <QRegularExpression>

namespace flowbench::review {
namespace {

QString partPattern()
{
    return uR"((?:[\w…]++|`(?:[^`]++|``)*+`))"_s;
}

QStringList partsOf(const QString &name)
{
    static const QRegularExpression part(partPattern(), QRegularExpression::UseUnicodePropertiesOption);
    QStringList parts;
    for (const QRegularExpressionMatch &match : part.globalMatch(name)) {
        const QString text = match.captured();
        parts.append(text.startsWith(u'`') ? text.sliced(1).chopped(1).replace(u"``"_s, u"`"_s) : text);
    }
    return parts;
}

SqlToken nameToken(const QString &written, qsizetype start)
{
    const bool isBare = !written.contains(u'.') && !written.contains(u'`');
    const QStringList parts = isBare ? QStringList{written} : partsOf(written);
    return {SqlToken::Kind::Name, parts.join(u'.'), isBare ? written.toUpper() : QString(), parts, start};
}

QList<SqlToken> plainTokens(const QString &sql)
{
    static const QRegularExpression token(
        uR"re(--[^\n]*+|(/\*(?:[^/*]++|(?1)|/|\*(?!/))*+\*/))re"
        uR"re(|[rR]('[^']*+'|"[^"]*+")|('(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+")|(%1(?:\s*+\.\s*+%1)*+)|(\S))re"_s
            .arg(partPattern()),
        QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::DotMatchesEverythingOption);
    QList<SqlToken> tokens;
    for (const QRegularExpressionMatch &match : token.globalMatch(sql)) {
        const int group = match.lastCapturedIndex();
        const QString text = match.captured();
        if (group == 2 || group == 3)
            tokens.append(
                {SqlToken::Kind::Text, match.captured(group).sliced(1).chopped(1), {}, {}, match.capturedStart()});
        else if (group == 4)
            tokens.append(nameToken(text, match.capturedStart()));
        else if (group == 5)
            tokens.append({SqlToken::Kind::Sign, text, text, {}, match.capturedStart()});
    }
    return tokens;
}

/// `at` is the opening bracket, and becomes the closing one.
QString identifierText(const QList<SqlToken> &tokens, qsizetype &at, const TextMap &parameters)
{
    QString text;
    for (int depth = 1; depth > 0 && ++at < tokens.size();) {
        const SqlToken &token = tokens[at];
        depth += int(token.keyword == u"(") - int(token.keyword == u")");
        if (token.kind == SqlToken::Kind::Text)
            text += token.text;
        else if (token.kind == SqlToken::Kind::Name && token.keyword != u"CONCAT")
            text += tokens[at - 1].keyword == u":" ? parameters.value(token.text, unknownText) : unknownText;
    }
    return text.isEmpty() ? unknownText : text;
}

} // namespace

QList<SqlToken> sqlTokens(const QString &sql, const TextMap &parameters)
{
    const QList<SqlToken> plain = plainTokens(sql);
    QList<SqlToken> tokens;
    for (qsizetype at = 0; at < plain.size(); ++at) {
        tokens.append(plain[at]);
        if (plain[at].keyword == u"IDENTIFIER" && plain.value(at + 1).keyword == u"(") {
            tokens.last() = nameToken(identifierText(plain, ++at, parameters), tokens.last().start);
            tokens.last().keyword.clear();
        }
    }
    return tokens;
}

bool SqlSession::follow(const QList<SqlToken> &tokens, qsizetype at)
{
    const QString what = tokens.value(at + 1).keyword;
    const bool isCatalog = what == u"CATALOG";
    if (tokens[at].keyword != u"USE" && (tokens[at].keyword != u"SET" || !isCatalog))
        return false;
    const bool isSaid = isCatalog || what == u"SCHEMA" || what == u"DATABASE" || what == u"NAMESPACE";
    const SqlToken name = tokens.value(at + (isSaid ? 2 : 1));
    const QStringList parts = name.kind == SqlToken::Kind::Sign ? QStringList{unknownText} : name.text.split(u'.');
    const QStringList full = isCatalog ? QStringList{parts.first(), u"default"_s} : completed(parts, 2);
    catalog = full[0];
    schema = full[1];
    return true;
}

QStringList SqlSession::completed(const QStringList &parts, qsizetype count) const
{
    return QStringList{catalog, schema}.first(std::clamp<qsizetype>(count - parts.size(), 0, 2)) + parts;
}

} // namespace flowbench::review
