#include "core/results/record/dbt_result.h"

#include <QJsonArray>

namespace flowbench {

namespace {

QJsonObject nodesJson(const QList<DbtNode> &nodes)
{
    QJsonObject object;
    for (const DbtNode &node : nodes) {
        object.insert(node.id, QJsonObject{{u"status"_s, node.status},
                                           {u"message"_s, node.message},
                                           {u"failures"_s, node.failures ? QJsonValue(*node.failures) : QJsonValue()},
                                           {u"execution_time"_s, node.seconds},
                                           {u"path"_s, node.path},
                                           {u"compiled_sql"_s, node.compiledSql}});
    }
    return object;
}

} // namespace

DbtNode DbtNode::fromResult(const QJsonValue &result)
{
    const QJsonValue failures = result[u"failures"];
    return {
        result[u"unique_id"].toString(),      result[u"status"].toString(),
        result[u"message"].toString(),        failures.isDouble() ? std::optional(failures.toInteger()) : std::nullopt,
        result[u"execution_time"].toDouble(), {},
        result[u"compiled_code"].toString()};
}

QJsonObject dbtJson(const DbtResult &result)
{
    QStringList failed;
    for (const DbtNode &node : result.nodes) {
        if (node.hasFailed())
            failed.append(node.id);
    }
    failed.sort();
    return {{u"all_passed"_s, result.allPassed},
            {u"failed_models"_s, QJsonArray::fromStringList(failed)},
            {u"results"_s, nodesJson(result.nodes)},
            {u"other_results"_s, nodesJson(result.others)},
            {u"log"_s, result.log}};
}

} // namespace flowbench
