#include "core/run/client/paging.h"

#include "core/common/base/json.h"

namespace flowbench {

Pager::Pager(QString path, TextMap query, QStringList firstPageOnly)
    : m_path(std::move(path)), m_query(std::move(query)), m_firstPageOnly(std::move(firstPageOnly))
{
}

JsonResult Pager::next(RestClient &rest, const std::stop_token &stop)
{
    constexpr int mostPages = 1000;
    if (m_isEndless)
        return fail(Error::Kind::Network, Tr::tr("The pages of the workspace's answer do not end."));
    const QJsonObject page = TRY(rest.get(m_path, m_query, stop));
    const QString token = page[u"next_page_token"].toString();
    const auto hasEntries = [](const QJsonValue &value) { return !value.toArray().isEmpty(); };
    ++m_pagesRead;
    if (!token.isEmpty()) {
        for (const QString &key : std::as_const(m_firstPageOnly))
            m_query.remove(key);
        m_query.insert(u"page_token"_s, token);
    } else if (m_query.contains(u"page"_s) && std::any_of(page.begin(), page.end(), hasEntries)) {
        m_query.insert(u"page"_s, QString::number(m_pagesRead + 1));
    } else {
        m_isAtEnd = true;
    }
    m_isEndless = !m_isAtEnd && (m_pagesRead > mostPages || (!token.isEmpty() && m_tokens.contains(token)));
    m_tokens.insert(token);
    return page;
}

Result<> Pager::forEach(RestClient &rest, const std::function<bool(const QJsonObject &)> &read,
                        const std::stop_token &stop)
{
    for (bool wantsMore = true; wantsMore && !m_isAtEnd;)
        wantsMore = read(TRY(next(rest, stop)));
    return {};
}

Result<QList<QJsonValue>> Pager::all(RestClient &rest, QStringView key)
{
    QList<QJsonValue> entries;
    TRY(forEach(rest, [&](const QJsonObject &page) {
        for (const QJsonValue entry : page[key].toArray())
            entries.append(entry);
        return true;
    }));
    return entries;
}

} // namespace flowbench
