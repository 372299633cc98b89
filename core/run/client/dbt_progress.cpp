#include "core/run/client/dbt_progress.h"

namespace flowbench {

Result<DbtResult> DbtProgress::refresh(RestClient &rest, qint64 taskRunId)
{
    const TextMap query{{u"run_id"_s, QString::number(taskRunId)}, {u"skip"_s, QString::number(m_seen)}};
    const QJsonObject answer = TRY(rest.get(u"/api/flowbench/1/runs/dbt-nodes"_s, query));
    for (const QJsonValue change : answer[u"changes"].toArray()) {
        ++m_seen;
        if (const int command = change[u"command"].toInt(); std::exchange(m_command, command) != command) {
            m_result.others += std::exchange(m_result.nodes, {});
            m_rows.clear();
        }
        DbtNode node = DbtNode::fromResult(change);
        node.path = change[u"path"].toString();
        if (!m_rows.contains(node.id)) {
            m_rows.insert(node.id, m_result.nodes.size());
            m_result.nodes.emplaceBack();
        }
        m_result.nodes[m_rows.value(node.id)] = node;
    }
    return m_result;
}

} // namespace flowbench
