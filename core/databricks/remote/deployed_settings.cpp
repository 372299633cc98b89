#include "core/databricks/remote/deployed_settings.h"

#include "core/databricks/remote/settings_changes.h"
#include "core/model/bundle/tree.h"
#include "core/model/scenario/values.h"
#include "core/run/deploy/resource_calls.h"
#include "core/run/deploy/resource_references.h"

namespace flowbench {
namespace {

/// Maps each task field that holds a resource's id to the kind of that resource.
const TextMap &kindsByIdField()
{
    static const TextMap kinds{
        {u"job_id"_s, u"jobs"_s}, {u"pipeline_id"_s, u"pipelines"_s}, {u"alert_id"_s, u"alerts"_s}};
    return kinds;
}

void takeFields(QJsonObject &settings, const QJsonValue &written, const QString &fields)
{
    for (const QString &field : fields.split(u' '))
        settings.insert(field, written[field]); // Inserting Undefined removes the key.
}

void dropDefaults(QJsonObject &settings, const QJsonValue &written)
{
    static const QJsonObject defaults{{u"run_if"_s, u"ALL_SUCCESS"_s},
                                      {u"timeout_seconds"_s, 0},
                                      {u"disabled"_s, false},
                                      {u"email_notifications"_s, QJsonObject()},
                                      {u"webhook_notifications"_s, QJsonObject()}};
    for (const QString &field : defaults.keys()) {
        if (settings.value(field) == defaults[field] && written[field].isUndefined())
            settings.remove(field);
    }
}

void settleCluster(QJsonObject &cluster, const QJsonValue &written)
{
    if (!cluster.contains(u"apply_policy_default_values"))
        takeFields(cluster, written, u"apply_policy_default_values"_s);
    // The workspace may return fields that the instance pool decides, and they cannot be sent together with a pool.
    if (cluster.contains(u"instance_pool_id")) {
        cluster.remove(u"node_type_id");
        cluster.remove(u"driver_node_type_id");
        takeFields(cluster, written, u"enable_elastic_disk aws_attributes azure_attributes gcp_attributes"_s);
    }
}

/// Normalizes settings read from the workspace by walking them alongside the bundle's own settings.
class SettingsNormalizer {
public:
    SettingsNormalizer(const Bundle &bundle, const ResourceIds &ids) : m_bundle(bundle), m_ids(ids) {}

    [[nodiscard]] QJsonObject object(const QString &name, QJsonObject read, const QJsonValue &written) const
    {
        for (const QString &key : read.keys()) {
            const QString reference = name.endsWith(u"_task") ? referenceTo(key, read.value(key)) : QString();
            read.insert(key, reference.isEmpty() ? value(key, read.value(key), written[key]) : reference);
        }
        if (name.isEmpty() || name == u"tasks" || name == u"task")
            dropDefaults(read, written);
        if (name == u"new_cluster" || name == u"clusters")
            settleCluster(read, written);
        if (name == u"git_source")
            read.remove(u"git_snapshot");
        return read;
    }

private:
    [[nodiscard]] QJsonValue value(const QString &name, const QJsonValue &read, const QJsonValue &written) const
    {
        if (read.isObject())
            return object(name, read.toObject(), written);
        if (read.isArray())
            return list(name, read.toArray(), written.toArray());
        // Restore references such as a pipeline's id in a notebook parameter, so that they resolve to the copy's id.
        const bool namesCopy = std::ranges::any_of(findSubstitutions(written.toString()), [](const Substitution &one) {
            return runnableKinds().contains(one.path.value(1)) && one.path.value(3) == u"id";
        });
        return namesCopy && ResourceReferences(m_bundle, m_ids).resolve(written.toString()) == plainText(read) ? written
                                                                                                               : read;
    }

    [[nodiscard]] QJsonArray list(const QString &name, const QJsonArray &read, const QJsonArray &written) const
    {
        const QString field = keyFieldOf(name, read);
        QList<QJsonValue> items;
        for (qsizetype index = 0; index < read.size(); ++index)
            items.append(value(name, read[index], counterpart(name, read, index, written)));
        // The workspace does not preserve the order of keyed lists, so restore the bundle's order.
        if (!field.isEmpty()) {
            const QStringList order = readList(written, [&](const QJsonValue &item) { return item[field].toString(); });
            std::ranges::stable_sort(items, {}, [&](const QJsonValue &item) {
                return std::ranges::find(order, item[field].toString()) - order.begin();
            });
        }
        return arrayOf(items, std::identity());
    }

    [[nodiscard]] QString referenceTo(const QString &field, const QJsonValue &id) const
    {
        const QString kind = kindsByIdField().value(field);
        if (kind.isEmpty())
            return {};
        for (const auto &[resource, known] : m_ids.asKeyValueRange()) {
            if (resource.first == kind && known == plainText(id))
                return u"${resources.%1.%2.id}"_s.arg(kind, resource.second);
        }
        return {};
    }

    const Bundle &m_bundle;
    const ResourceIds &m_ids;
};

yaml::Node placedLike(const QJsonValue &value, const yaml::Node &written)
{
    yaml::Node node = value.isObject() ? yaml::Node::map() : value.isArray() ? yaml::Node::list() : nodeFor(value);
    node.setLocation(written.location());
    for (const QString &key : value.toObject().keys())
        node.set(yaml::Node::scalar(key, written.keyLocation(key)), placedLike(value[key], written[key]));
    const QList<yaml::Node> items = written.items();
    const QJsonArray values = value.toArray();
    // If the lists differ in length, an item would get another item's source location, so it gets none.
    for (qsizetype index = 0; index < values.size(); ++index)
        node.append(placedLike(values[index], items.size() == values.size() ? items[index] : yaml::Node()));
    return node;
}

} // namespace

QStringList runnableKinds()
{
    return kindsByIdField().values();
}

JsonResult readDeployedSettings(RestClient &rest, const Bundle &bundle, const QString &kind, const QString &key,
                                const ResourceIds &ids)
{
    const QString id = ids.value({kind, key});
    if (id.isEmpty())
        return fail(Error::Kind::NotFound, Tr::tr("'%1' is not deployed for the target '%2'.").arg(key, bundle.target));
    const QJsonObject read = TRY(ResourceCalls(rest).read(kind, id));
    const QJsonObject written = bundle.resourceSettings(kind, key);
    QJsonObject settings = SettingsNormalizer(bundle, ids).object({}, read, written);
    settings.remove(u"id");
    // The workspace chose this storage path for the deployed pipeline, and a copy must not write there.
    if (settings.value(u"storage") == u"dbfs:/pipelines/"_s + id)
        settings.remove(u"storage");
    takeFields(settings, written, u"permissions lifecycle"_s);
    if (!settings.contains(u"run_as"))
        takeFields(settings, written, u"run_as"_s);
    return settings;
}

Bundle withResource(Bundle bundle, const Resource &resource)
{
    yaml::Node config = *bundle.config;
    yaml::Node ofKind = config[u"resources"][resource.kind];
    ofKind.set(yaml::Node::scalar(resource.key, ofKind.keyLocation(resource.key)),
               placedLike(resource.settings, ofKind[resource.key]));
    tree::put(config, u"resources."_s + resource.kind, ofKind);
    bundle.config = std::make_shared<const yaml::Node>(config);
    return bundle;
}

} // namespace flowbench
