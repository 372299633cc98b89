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

} // namespace

Result<> RunPages::readNext(RestClient &rest)
{
    TextMap query{{u"run_id"_s, QString::number(m_runId)}};
    if (m_withResolvedValues)
        query.insert(u"include_resolved_values"_s, u"true"_s);
    if (!m_token.isEmpty())
        query.insert(u"page_token"_s, m_token);
    const JsonResult page = rest.get(u"/api/2.2/jobs/runs/get"_s, query);
    if (!page) {
        const bool isStale = !m_token.isEmpty() && page.error().kind == Error::Kind::BadInput;
        return isStale ? startAgain({Error::Kind::Network, page.error().message}) : fail(page.error());
    }
    add(*page);
    m_token = page->value(u"next_page_token").toString();
    if (!m_token.isEmpty())
        return m_tokens.take(m_token).or_else([this](const Error &error) { return startAgain(error); });

    // An entry that came twice may have pushed another out. While the run goes on, the next reading brings that.
    const bool mayLackSome = m_entries.size() < m_listedCount && hasEnded(readState(m_run));
    m_isWhole = !mayLackSome || ++m_restarts > mostRestarts;
    return {};
}

Result<> RunPages::startAgain(const Error &cause)
{
    m_token.clear();
    m_entries.clear();
    m_positions.clear();
    return ++m_restarts > mostRestarts ? fail(cause) : Result<>();
}

void RunPages::add(const QJsonObject &page)
{
    if (m_token.isEmpty()) {
        m_run = page;
        m_run.remove(u"next_page_token");
        // A loop's later pages repeat its own task.
        m_listKey = page.contains(u"iterations") ? u"iterations"_s : u"tasks"_s;
        m_tokens = {};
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
