#include "core/review/sql_tokens.h"

namespace flowbench::review {
namespace {

/// Without regular expressions, which give up silently on long literals and deep comments.
class Lexer {
public:
    explicit Lexer(QStringView sql) : m_sql(sql) {}

    [[nodiscard]] QList<SqlToken> tokens()
    {
        QList<SqlToken> all;
        for (skipBlanks(); m_at < m_sql.size(); skipBlanks()) {
            const qsizetype start = m_at;
            const bool isRaw = peek().toLower() == u'r' && isQuote(peek(1));
            if (isRaw || isQuote(peek())) {
                m_at += int(isRaw);
                all.append({SqlToken::Kind::Text, quoted(!isRaw), {}, {}, start});
            } else if (startsName(peek())) {
                all.append(name());
            } else {
                const QString sign = m_sql[m_at++];
                all.append({SqlToken::Kind::Sign, sign, sign, {}, start});
            }
        }
        return all;
    }

private:
    [[nodiscard]] static bool isQuote(QChar letter) { return letter == u'\'' || letter == u'"'; }
    [[nodiscard]] static bool isInWord(QChar letter)
    {
        return letter.isLetterOrNumber() || letter == u'_' || letter == unknownText;
    }
    [[nodiscard]] static bool startsName(QChar letter) { return isInWord(letter) || letter == u'`'; }
    [[nodiscard]] QChar peek(qsizetype ahead = 0) const
    {
        return m_at + ahead < m_sql.size() ? m_sql[m_at + ahead] : QChar();
    }

    bool take(QStringView text)
    {
        const bool isNext = m_sql.mid(m_at).startsWith(text);
        m_at += isNext ? text.size() : 0;
        return isNext;
    }

    /// Comments too, which nest.
    void skipBlanks()
    {
        for (int depth = 0; m_at < m_sql.size();) {
            if (take(u"/*")) {
                ++depth;
            } else if (depth > 0 && take(u"*/")) {
                --depth;
            } else if (depth == 0 && take(u"--")) {
                while (m_at < m_sql.size() && peek() != u'\n' && peek() != u'\r')
                    ++m_at;
            } else if (depth > 0 || peek().isSpace()) {
                ++m_at;
            } else {
                return;
            }
        }
    }

    QString quoted(bool hasEscapes)
    {
        const QChar quote = peek();
        const qsizetype start = ++m_at;
        while (m_at < m_sql.size() && peek() != quote)
            m_at += hasEscapes && peek() == u'\\' ? 2 : 1;
        return m_sql.mid(start, m_at++ - start).toString();
    }

    QString part()
    {
        const qsizetype start = m_at;
        if (peek() != u'`') {
            while (isInWord(peek()))
                ++m_at;
            return m_sql.mid(start, m_at - start).toString();
        }
        QString text = quoted(false);
        while (peek() == u'`')
            text += u'`' + quoted(false);
        return text;
    }

    SqlToken name()
    {
        SqlToken token{.kind = SqlToken::Kind::Name, .start = m_at};
        while (startsName(peek())) {
            token.parts.append(part());
            skipBlanks();
            if (!take(u"."))
                break;
            skipBlanks();
        }
        token.text = token.parts.join(u'.');
        if (token.parts.size() == 1 && m_sql[token.start] != u'`')
            token.keyword = token.text.toUpper();
        return token;
    }

    QStringView m_sql;
    qsizetype m_at = 0;
};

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
    const QList<SqlToken> plain = Lexer(sql).tokens();
    QList<SqlToken> tokens;
    for (qsizetype at = 0; at < plain.size(); ++at) {
        tokens.append(plain[at]);
        if (plain[at].keyword == u"IDENTIFIER" && plain.value(at + 1).keyword == u"(") {
            SqlToken &name = tokens.last();
            name.parts = identifierText(plain, ++at, parameters).remove(u'`').split(u'.');
            name.text = name.parts.join(u'.');
            name.keyword.clear();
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
