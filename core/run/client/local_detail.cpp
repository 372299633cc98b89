#include "core/run/client/local_detail.h"

#include "core/common/base/json.h"
#include "core/run/client/attempts.h"

namespace flowbench {
namespace {

JsonResult detailOf(RestClient &rest, qint64 runId)
{
    return rest.get(u"/api/flowbench/1/runs/detail"_s, {{u"run_id"_s, QString::number(runId)}});
}

/// `nodes` without the last result of each node in `known`. Several dbt commands may have run the same node.
QList<DbtNode> withoutLastOf(const QList<DbtNode> &known, QList<DbtNode> nodes)
{
    QSet<QString> ids;
    for (const DbtNode &node : known)
        ids.insert(node.id);
    for (qsizetype index = nodes.size() - 1; index >= 0; --index) {
        if (ids.remove(nodes[index].id))
            nodes.removeAt(index);
    }
    return nodes;
}

} // namespace

Result<> LocalDetail::refresh(RestClient &rest, const TaskRecord &attempt)
{
    m_detail = readAttemptDetail(TRY(detailOf(rest, attempt.runId)));
    if (attempt.kind() == TaskKind::Dbt && hasStarted(attempt) && !m_detail.isReused)
        m_liveDbt = TRY(m_progress.refresh(rest, attempt.runId));
    return {};
}

void LocalDetail::applyTo(TaskRecord &attempt, qint64 watchedRunId) const
{
    attempt.logs = m_detail.logs;
    attempt.cells = m_detail.cells;
    attempt.values = m_detail.values;
    attempt.error = m_detail.error;
    attempt.input = m_detail.input;
    attempt.data = m_detail.data;
    attempt.standIn = m_detail.standIn;
    if (m_detail.isReused)
        attempt.reusedFrom = QString::number(watchedRunId);
    // A dbt command that was ended from outside has left no results of its own.
    if (attempt.dbt && attempt.state != State::Canceled && attempt.state != State::TimedOut)
        attempt.dbt->others = withoutLastOf(attempt.dbt->nodes, m_liveDbt.others + m_liveDbt.nodes);
    else
        attempt.dbt = m_liveDbt.nodes.isEmpty() ? std::nullopt : std::optional(m_liveDbt);
}

Result<TextMap> localJobParameters(RestClient &rest, qint64 runId)
{
    return toTextMap(TRY(detailOf(rest, runId)).value(u"parameters"));
}

} // namespace flowbench
