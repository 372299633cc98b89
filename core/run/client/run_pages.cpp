#include "core/run/client/run_pages.h"

#include "core/run/client/responses.h"

namespace flowbench {
namespace {

constexpr int mostRestarts = 3;

/// A task that waits may have no run id yet.
QString identityOf(const QJsonValue &entry, qsizetype position, bool isIteration)
{
    if (const qint64 id = entry[u"run_id"].toInteger(); id != 0)
        return QString::number(id);
    return u'#' + (isIteration ? QString::number(position) : entry[u"task_key"].toString());
}

Pager pagerOfRun(qint64 runId, bool withResolvedValues)
{
    TextMap query{{u"run_id"_s, QString::number(runId)}};
    if (withResolvedValues)
        query.insert(u"include_resolved_values"_s, u"true"_s);
    return {u"/api/2.2/jobs/runs/get"_s, query};
}

} // namespace

RunPages::RunPages(qint64 runId, bool withResolvedValues)
    : m_atStart(pagerOfRun(runId, withResolvedValues)), m_pager(m_atStart)
{
}

Result<> RunPages::readNext(RestClient &rest)
{
    const bool isFirst = m_pager.isAtStart();
    const JsonResult page = m_pager.next(rest);
    if (!page) {
        const bool isStale = m_pager.isEndless() || (!isFirst && page.error().kind == Error::Kind::BadInput);
        return isStale ? startAgain({Error::Kind::Network, page.error().message}) : fail(page.error());
    }
    add(*page, isFirst);
    if (!m_pager.isAtEnd())
        return {};
    m_pager = m_atStart;
    // A duplicate entry may have displaced another. An active run is polled again anyway; an ended one is reread now.
    const bool mayLackSome = m_entries.size() < m_listedCount && hasEnded(readState(m_run));
    m_isWhole = !mayLackSome || ++m_restarts > mostRestarts;
    return {};
}

Result<> RunPages::startAgain(const Error &cause)
{
    m_pager = m_atStart;
    m_entries.clear();
    m_positions.clear();
    return ++m_restarts > mostRestarts ? fail(cause) : Result<>();
}

void RunPages::add(const QJsonObject &page, bool isFirst)
{
    if (isFirst) {
        m_run = page;
        m_run.remove(u"next_page_token");
        // A loop's later pages repeat its own task.
        m_listKey = page.contains(u"iterations") ? u"iterations"_s : u"tasks"_s;
        m_pageCount = m_listedCount = 0;
    } else if (m_listKey == u"tasks") {
        for (const QString &key : {u"job_clusters"_s, u"job_parameters"_s, u"repair_history"_s}) {
            QJsonArray items = m_run.take(key).toArray();
            for (const QJsonValue item : page[key].toArray())
                items.append(item);
            m_run.insert(key, items);
        }
    }
    ++m_pageCount;
    for (const QJsonValue entry : page[m_listKey].toArray()) {
        const QString identity = identityOf(entry, m_listedCount++, m_listKey == u"iterations");
        if (!m_positions.contains(identity)) {
            m_positions.insert(identity, m_entries.size());
            m_entries.emplaceBack();
        }
        m_entries[m_positions.value(identity)] = entry.toObject();
    }
}

QJsonObject RunPages::run() const
{
    QJsonObject whole = m_run;
    whole.insert(m_listKey, arrayOf(m_entries, std::identity()));
    return whole;
}

} // namespace flowbench
