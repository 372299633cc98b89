#include "core/model/bundle/draft.h"
#include "core/model/bundle/substitution.h"

namespace flowbench::loading {
namespace {

void useCluster(Node &task, const Node &clusterId)
{
    bool namesCompute = false;
    for (const QStringView field : std::initializer_list<QStringView>{u"new_cluster", u"existing_cluster_id",
                                                                      u"job_cluster_key", u"environment_key"}) {
        namesCompute |= task.contains(field);
        task.remove(field);
    }
    if (namesCompute)
        task.set(u"existing_cluster_id"_s, clusterId);
}

void completeCluster(Node &cluster)
{
    if (!cluster.contains(u"autoscale"))
        tree::putDefault(cluster, u"num_workers", tree::plain(u"0"_s));
    if (cluster.contains(u"instance_pool_id"))
        cluster.remove(u"node_type_id");
    if (cluster.contains(u"driver_instance_pool_id"))
        cluster.remove(u"driver_node_type_id");
}

/// Resolves `${resources.volumes.KEY.volume_path}`, the only reference under `resources` that needs no deploy.
void resolveVolumePaths(Node &config)
{
    const Node schemas = tree::at(config, u"resources.schemas");
    const auto schemaField = [&](const Substitution &substitution) {
        const QStringList &path = substitution.path;
        const Node value = schemas[path.value(2)][path.value(3)];
        return path.first() == u"resources" && path.value(1) == u"schemas" && value.isScalar()
                   ? std::optional(value.text())
                   : std::nullopt;
    };
    tree::edit(config, u"resources.volumes.*", [&](Node &volume) {
        const QString path = u"/Volumes/%1/%2/%3"_s.arg(volume[u"catalog_name"].text(), volume[u"schema_name"].text(),
                                                        volume[u"name"].text());
        volume.set(u"volume_path"_s, Node::scalar(applySubstitutions(path, schemaField), volume.location()));
    });
    const Node volumes = tree::at(config, u"resources.volumes");
    const auto volumePath = [&](const Substitution &substitution) {
        const QStringList &path = substitution.path;
        const bool named = path.size() == 4 && path[0] == u"resources" && path[1] == u"volumes"
                           && path[3] == u"volume_path" && volumes.contains(path[2]);
        return named ? std::optional(volumes[path[2]][path[3]].text()) : std::nullopt;
    };
    config = tree::mapScalars(config, [&](const Node &scalar) {
        return scalar.text().contains(u".volume_path}")
                   ? Node::scalar(applySubstitutions(scalar.text(), volumePath), scalar.location())
                   : Node();
    });
}

} // namespace

void addResourceDefaults(Draft &draft)
{
    Node &config = draft.config;
    const Node clusterId = tree::at(config, u"bundle.cluster_id");
    Node deployment = Node::map();
    deployment.set(u"kind"_s, Node::scalar(u"BUNDLE"_s));
    deployment.set(u"metadata_file_path"_s,
                   Node::scalar(tree::at(config, u"workspace.state_path").text() + u"/metadata.json"_s));

    tree::edit(config, u"resources.jobs.*", [&](Node &job) {
        tree::putDefault(job, u"name", Node::scalar(u"Untitled"_s));
        tree::putDefault(job, u"max_concurrent_runs", tree::plain(u"1"_s));
        if (!job.contains(u"queue"))
            tree::put(job, u"queue.enabled", tree::plain(u"true"_s));
        job.set(u"format"_s, Node::scalar(u"MULTI_TASK"_s));
        job.set(u"edit_mode"_s, Node::scalar(u"UI_LOCKED"_s));
        job.set(u"deployment"_s, deployment);
        tree::edit(job, u"job_clusters.*.new_cluster", completeCluster);
        tree::editTasks(job, [&](Node &task) {
            if (tree::isSet(clusterId))
                useCluster(task, clusterId);
            tree::edit(task, u"new_cluster", completeCluster);
        });
    });
    tree::edit(config, u"resources.pipelines.*", [&](Node &pipeline) {
        tree::putDefault(pipeline, u"edition", Node::scalar(u"ADVANCED"_s));
        tree::putDefault(pipeline, u"channel", Node::scalar(u"CURRENT"_s));
        pipeline.set(u"deployment"_s, deployment);
    });
    resolveVolumePaths(config);
}

} // namespace flowbench::loading
