#pragma once

#include "core/run/client/rest_client.h"

#include <QSet>

namespace flowbench {

/// Reads a listing of the REST API one page at a time. It follows `next_page_token` or, when the query has `page`,
/// counts that up until a page is empty. Pages that lead in a circle, or on for ever, give an error.
class Pager {
public:
    /// The keys in `firstPageOnly` are left out beside a token, for the calls that refuse them there.
    Pager(QString path, TextMap query, QStringList firstPageOnly = {});

    [[nodiscard]] bool isAtStart() const { return m_pagesRead == 0; }
    [[nodiscard]] bool isAtEnd() const { return m_isAtEnd; }
    /// Whether next() has failed because the pages do not end.
    [[nodiscard]] bool isEndless() const { return m_isEndless; }
    [[nodiscard]] JsonResult next(RestClient &rest, const std::stop_token &stop = {});
    /// Reads pages for as long as there are any and `read` returns true.
    [[nodiscard]] Result<> forEach(RestClient &rest, const std::function<bool(const QJsonObject &page)> &read,
                                   const std::stop_token &stop = {});
    /// The entries that all pages have under `key`.
    [[nodiscard]] Result<QList<QJsonValue>> all(RestClient &rest, QStringView key);

private:
    QString m_path;
    TextMap m_query;
    QStringList m_firstPageOnly;
    QSet<QString> m_tokens;
    int m_pagesRead = 0;
    bool m_isAtEnd = false;
    bool m_isEndless = false;
};

} // namespace flowbench
