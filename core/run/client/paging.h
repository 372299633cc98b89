#pragma once

#include "core/run/client/rest_client.h"

#include <QSet>

namespace flowbench {

/// Reads a listing of the REST API one page at a time. It follows `next_page_token` or, if the query has `page`,
/// increments that until a page is empty. A repeated token or too many pages is an error.
class Pager {
public:
    /// The query keys in `firstPageOnly` are dropped once there is a page token, since some endpoints reject both.
    Pager(QString path, TextMap query, QStringList firstPageOnly = {});

    [[nodiscard]] bool isAtStart() const { return m_pagesRead == 0; }
    [[nodiscard]] bool isAtEnd() const { return m_isAtEnd; }
    /// Whether next() has failed because the pages do not end.
    [[nodiscard]] bool isEndless() const { return m_isEndless; }
    [[nodiscard]] JsonResult next(RestClient &rest, const std::stop_token &stop = {});
    /// Reads pages for as long as there are any and `read` returns true.
    [[nodiscard]] Result<> forEach(RestClient &rest, const std::function<bool(const QJsonObject &page)> &read,
                                   const std::stop_token &stop = {});
    /// Returns the entries under `key` from all pages.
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
