#include "core/model/bundle/merge.h"

#include "core/model/bundle/glob.h"

namespace flowbench::loading {
namespace {

QString kindOf(const Node &value)
{
    if (!value.isScalar())
        return value.isMap() ? Tr::tr("a map") : Tr::tr("a list");
    switch (value.type()) {
    case Node::Type::Boolean:
        return Tr::tr("a boolean");
    case Node::Type::Integer:
    case Node::Type::Float:
        return Tr::tr("a number");
    default:
        return Tr::tr("text");
    }
}

/// Merges the items that have the same value under `field`, at the position of the first.
Node mergeByKey(const Node &list, QStringView field, Draft &draft)
{
    QList<Node> merged;
    QHash<QString, qsizetype> positions;
    for (const Node &item : list.items()) {
        const QString key = item[field].text();
        if (const qsizetype position = positions.value(key, -1); position >= 0 && !key.isEmpty()) {
            merged[position] = merge(merged[position], item, key, draft);
        } else {
            positions.insert(key, merged.size());
            merged.append(item);
        }
    }
    return Node::list(merged, list.location());
}

} // namespace

Node merge(const Node &earlier, const Node &later, const QString &name, Draft &draft)
{
    if (!earlier.hasValue() || !later.hasValue())
        return earlier.hasValue() || later.isMissing() ? earlier : later;
    if (earlier.isMap() && later.isMap()) {
        Node merged = earlier;
        for (const auto &[key, value] : later.entries())
            merged.set(key, merge(earlier[key.text()], value, key.text(), draft));
        return merged;
    }
    if (earlier.isList() && later.isList())
        return Node::list(earlier.items() + later.items(), earlier.location());
    if (kindOf(earlier) == kindOf(later))
        return later;
    draft.error(Tr::tr("'%1' is %2 here but %3 at %4, so the two cannot be merged.")
                    .arg(name, kindOf(later), kindOf(earlier), earlier.location().text()),
                later.location());
    return earlier;
}

void mergeKeyedLists(Draft &draft)
{
    const auto byKey = [&](QStringView field) {
        return [&draft, field](Node &list) { list = mergeByKey(list, field, draft); };
    };
    tree::edit(draft.config, u"resources.jobs.*", [&](Node &job) {
        tree::edit(job, u"job_clusters", byKey(u"job_cluster_key"));
        tree::edit(job, u"parameters", byKey(u"name"));
        tree::edit(job, u"tasks", [&](Node &list) {
            QList<Node> tasks = mergeByKey(list, u"task_key", draft).items();
            std::stable_sort(tasks.begin(), tasks.end(), [](const Node &a, const Node &b) {
                return beforeInBytes(a[u"task_key"].text(), b[u"task_key"].text());
            });
            list = Node::list(tasks, list.location());
        });
    });
    tree::edit(draft.config, u"resources.pipelines.*.clusters.*", [](Node &cluster) {
        const Node label = cluster[u"label"];
        tree::put(cluster, u"label",
                  Node::scalar(tree::isSet(label) ? label.text().toLower() : u"default"_s, label.location()));
    });
    tree::edit(draft.config, u"resources.pipelines.*.clusters", byKey(u"label"));
}

} // namespace flowbench::loading
