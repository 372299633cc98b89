#include "core/databricks/remote/remote_bundle.h"
#include "support/error_text.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;
using test::errorText;
using test::object;

class ComputeChoiceTest : public QObject {
    Q_OBJECT

private slots:
    void thePerformanceModeReplacesTheJobsOwn()
    {
        QCOMPARE(withCompute(object("{'performance_target': 'STANDARD'}"), {"PERFORMANCE_OPTIMIZED"}).value(),
                 object("{'performance_target': 'PERFORMANCE_OPTIMIZED'}"));
        QCOMPARE(withCompute(object("{'performance_target': 'STANDARD'}"), {}).value(),
                 object("{'performance_target': 'STANDARD'}"));
    }

    void eachNewClusterBecomesOneNode()
    {
        const QJsonObject job = object("{'job_clusters': [{'new_cluster': {'autoscale': {'max_workers': 8}, "
                                       "'spark_conf': {'a': 'b'}}}], 'tasks': ["
                                       "{'notebook_task': {}}, {'for_each_task': {'task': {'new_cluster': {'kind': "
                                       "'CLASSIC_PREVIEW', 'num_workers': 4}}}}]}");
        QCOMPARE(
            withCompute(job, {.isSingleNode = true}).value(),
            object(
                "{'job_clusters': [{'new_cluster': {'num_workers': 0, 'custom_tags': {'ResourceClass': 'SingleNode'},"
                "'spark_conf': {'a': 'b', 'spark.master': 'local[*]', 'spark.databricks.cluster.profile': "
                "'singleNode'}}}],"
                "'tasks': [{'notebook_task': {}}, {'for_each_task': {'task': {'new_cluster': "
                "{'kind': 'CLASSIC_PREVIEW', 'is_single_node': true}}}}]}"));
    }

    void codeMovesToTheClusterWithItsDependencies()
    {
        const QJsonObject job =
            object("{'job_clusters': [{'job_cluster_key': 'k'}], 'environments': [{'environment_key': 'e', 'spec': "
                   "{'dependencies': ['a==1', '/w.whl', '-r /r.txt'], 'java_dependencies': ['/j.jar']}}], 'tasks': ["
                   "{'notebook_task': {}}, {'notebook_task': {'warehouse_id': 'w'}}, {'condition_task': {}},"
                   "{'spark_jar_task': {}, 'job_cluster_key': 'k', 'libraries': [{'jar': '/own.jar'}]},"
                   "{'for_each_task': {'task': {'python_wheel_task': {}, 'environment_key': 'e'}}}]}");
        QCOMPARE(
            withCompute(job, {.clusterId = "c"}).value(),
            object("{'tasks': [{'notebook_task': {}, 'existing_cluster_id': 'c'}, {'notebook_task': {'warehouse_id': "
                   "'w'}},"
                   "{'condition_task': {}}, {'spark_jar_task': {}, 'existing_cluster_id': 'c', 'libraries': [{'jar': "
                   "'/own.jar'}]},"
                   "{'for_each_task': {'task': {'python_wheel_task': {}, 'existing_cluster_id': 'c', 'libraries': ["
                   "{'pypi': {'package': 'a==1'}}, {'whl': '/w.whl'}, {'requirements': '/r.txt'}, {'jar': "
                   "'/j.jar'}]}}}]}"));
    }

    void whatAClusterCannotDoIsRefusedByName()
    {
        const QJsonObject job =
            object("{'environments': [{'environment_key': 'e', 'spec': {'dependencies': ['-e /src']}},"
                   "{'environment_key': 'f', 'spec': {'base_environment': '/env.yml'}}], 'tasks': ["
                   "{'task_key': 'a', 'notebook_task': {}, 'environment_key': 'e'}, {'task_key': 'b', 'dbt_task': {}, "
                   "'environment_key': 'f'},"
                   "{'task_key': 'c', 'spark_submit_task': {}, 'new_cluster': {}}]}");
        QCOMPARE(errorText(withCompute(job, {.clusterId = "c"})),
                 "error: The task 'a' cannot run on an existing cluster: a cluster cannot install its dependency '-e "
                 "/src'.\n"
                 "The task 'b' cannot run on an existing cluster: the 'base_environment' of its environment is for "
                 "serverless compute.\n"
                 "The task 'c' cannot run on an existing cluster: spark-submit needs a new one.");
    }
};

FLOWBENCH_TEST(ComputeChoiceTest)
#include "compute_choice_test.moc"
