#include "core/review/sql_writes.h"

namespace flowbench::review {
namespace {

bool isOneOf(const QString &keyword, QStringView words)
{
    return words.split(u' ').contains(keyword);
}

class Statement {
public:
    Statement(QList<SqlToken> tokens, const QString &schema, const SqlSession &session)
        : m_tokens(std::move(tokens)), m_schema(schema), m_session(session)
    {
    }

    [[nodiscard]] QList<SqlWrite> writes()
    {
        const QString first = keyword(0);
        if (isOneOf(first, u"WITH FROM"))
            addInnerWrites();
        else if (isOneOf(first, u"CREATE REPLACE ALTER DROP COMMENT"))
            addDefinition();
        else if (isOneOf(first, u"INSERT UPDATE DELETE MERGE TRUNCATE COPY OPTIMIZE VACUUM ANALYZE RESTORE REFRESH"))
            addChange(0);
        else if (!isOneOf(first,
                          u"SELECT VALUES TABLE ( SHOW DESCRIBE DESC EXPLAIN LIST SET RESET DECLARE CACHE UNCACHE"))
            giveUp();
        return m_writes;
    }

private:
    [[nodiscard]] QString keyword(qsizetype at) const { return m_tokens.value(at).keyword; }

    void giveUp()
    {
        m_writes.append(SqlWrite{(m_tokens[0].text + u' ' + m_tokens.value(1).text).trimmed().toUpper(), false});
    }

    void addTarget(qsizetype at, qsizetype partCount = 3)
    {
        const SqlToken name = m_tokens.value(at);
        if (name.kind != SqlToken::Kind::Name)
            return giveUp();
        const QStringList parts = m_session.completed(name.parts, partCount);
        if (parts.first(2).join(u'.').compare(m_schema, Qt::CaseInsensitive) != 0)
            m_writes.append(SqlWrite{parts.first() == unknownText ? name.text : parts.join(u'.')});
    }

    void addChange(qsizetype verb)
    {
        qsizetype at = verb + 1;
        while (isOneOf(keyword(at), u"INTO OVERWRITE FROM TABLE WITH SCHEMA EVOLUTION MATERIALIZED VIEW STREAMING"))
            ++at;
        if (isOneOf(keyword(at), u"DIRECTORY LOCAL TABLES FOREIGN"))
            giveUp();
        else
            addTarget(at);
    }

    /// After a query's common tables, or after the source of several inserts.
    void addInnerWrites()
    {
        int depth = 0;
        for (qsizetype at = 1; at < m_tokens.size(); ++at) {
            depth += int(keyword(at) == u"(") - int(keyword(at) == u")");
            if (depth == 0 && isOneOf(keyword(at), u"INSERT UPDATE DELETE MERGE") && keyword(at - 1) != u"THEN")
                addChange(at);
        }
    }

    void addDefinition()
    {
        qsizetype at = 1;
        while (isOneOf(keyword(at), u"OR REPLACE REFRESH MATERIALIZED STREAMING EXTERNAL GLOBAL ON"))
            ++at;
        if (isOneOf(keyword(at), u"TEMP TEMPORARY"))
            return;
        const bool isSchema = isOneOf(keyword(at), u"SCHEMA DATABASE");
        if (!isSchema && !isOneOf(keyword(at), u"TABLE VIEW FUNCTION VOLUME"))
            return giveUp();
        ++at;
        while (isOneOf(keyword(at), u"IF NOT EXISTS"))
            ++at;
        addTarget(at, isSchema ? 2 : 3);
        for (++at; at < m_tokens.size() && keyword(at) != u"SELECT"; ++at) {
            if (keyword(at) == u"RENAME" && keyword(at + 1) == u"TO")
                addTarget(at + 2);
            else if (const SqlToken path = m_tokens.value(at + 1 + int(keyword(at + 1) == u"="));
                     isOneOf(m_tokens[at].text.toUpper(), u"LOCATION PATH") && path.kind == SqlToken::Kind::Text)
                m_writes.append(SqlWrite{path.text});
        }
    }

    QList<SqlToken> m_tokens;
    const QString &m_schema;
    const SqlSession &m_session;
    QList<SqlWrite> m_writes;
};

} // namespace

QList<SqlWrite> writesOutside(const QString &schema, const QString &sql, SqlSession &session)
{
    QList<QList<SqlToken>> statements(1);
    for (const SqlToken &token : sqlTokens(sql)) {
        if (token.keyword == u";")
            statements.emplace_back();
        else
            statements.last().append(token);
    }
    QList<SqlWrite> writes;
    for (const QList<SqlToken> &tokens : std::as_const(statements)) {
        if (!tokens.isEmpty() && !session.follow(tokens, 0))
            writes += Statement(tokens, schema, session).writes();
    }
    return writes;
}

} // namespace flowbench::review
