#pragma once

#include "core/run/client/paging.h"
#include "core/run/client/rest_client.h"

namespace flowbench {

/// Reads `runs/get` once, a page at a time. The run may change meanwhile, so a duplicate attempt counts once, and a
/// page token that is rejected or repeats restarts the read.
class RunPages {
public:
    explicit RunPages(qint64 runId, bool withResolvedValues = false);

    [[nodiscard]] Result<> readNext(RestClient &rest);
    [[nodiscard]] bool isWhole() const { return m_isWhole; }
    [[nodiscard]] qsizetype pageCount() const { return m_pageCount; }
    /// Returns the merged pages. The run's state comes from the first page, so it is never newer than its tasks'.
    [[nodiscard]] QJsonObject run() const;

private:
    void add(const QJsonObject &page, bool isFirst);
    [[nodiscard]] Result<> startAgain(const Error &cause);

    Pager m_atStart;
    Pager m_pager;
    QJsonObject m_run;
    QString m_listKey;
    QList<QJsonObject> m_entries;
    QHash<QString, qsizetype> m_positions;
    qsizetype m_pageCount = 0;
    qsizetype m_listedCount = 0; ///< Entries seen in this pass, including duplicates.
    int m_restarts = 0;
    bool m_isWhole = false;
};

} // namespace flowbench
