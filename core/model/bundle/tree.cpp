#include "core/model/bundle/tree.h"

namespace flowbench::tree {
namespace {

std::pair<QStringView, QStringView> firstStep(QStringView path)
{
    const qsizetype dot = path.indexOf(u'.');
    return dot < 0 ? std::pair(path, QStringView()) : std::pair(path.left(dot), path.mid(dot + 1));
}

/// Returns the mapped `value`, or a missing node if nothing in it changed.
Node changedScalars(const Node &value, const std::function<Node(const Node &)> &mapper)
{
    if (value.isScalar())
        return mapper(value);
    Node changed;
    for (const QList<yaml::Entry> entries = value.entries(); const auto &[key, child] : entries) {
        if (const Node mapped = changedScalars(child, mapper); !mapped.isMissing()) {
            if (changed.isMissing())
                changed = value;
            changed.set(key, mapped);
        }
    }
    QList<Node> items = value.items();
    bool itemChanged = false;
    for (qsizetype i = 0; i < items.size(); ++i) {
        if (const Node mapped = changedScalars(items.at(i), mapper); !mapped.isMissing()) {
            items[i] = mapped;
            itemChanged = true;
        }
    }
    return itemChanged ? Node::list(items, value.location()) : changed;
}

} // namespace

Node at(Node root, QStringView path)
{
    for (const QStringView step : path.tokenize(u'.'))
        root = root[step];
    return root;
}

bool isTrue(const Node &value)
{
    return value.isScalar() && value.toJson().toBool();
}

QStringList texts(const Node &list)
{
    QStringList result;
    for (const Node &item : list.items())
        result.append(item.text());
    return result;
}

bool isSet(const Node &value)
{
    return value.hasValue() && !(value.isScalar() && value.text().isEmpty());
}

Node plain(const QString &spelling, const SourceLocation &location)
{
    return Node::scalar(spelling, location, Node::Style::Plain);
}

void put(Node &root, QStringView path, const Node &value)
{
    const auto [step, rest] = firstStep(path);
    Node child = rest.isEmpty() ? value : root[step];
    if (!rest.isEmpty())
        put(child, rest, value);
    root.set(step.toString(), child);
}

void putDefault(Node &root, QStringView path, const Node &value)
{
    if (!isSet(at(root, path)))
        put(root, path, value);
}

void edit(Node &root, QStringView pattern, const Editor &editor)
{
    if (!root.hasValue())
        return;
    if (pattern.isEmpty()) {
        editor(root);
        return;
    }
    const auto [step, rest] = firstStep(pattern);
    if (step != u"*") {
        if (Node child = root[step]; child.hasValue()) {
            edit(child, rest, editor);
            root.set(step.toString(), child);
        }
    } else if (root.isList()) {
        QList<Node> items = root.items();
        for (Node &item : items)
            edit(item, rest, editor);
        root = Node::list(items, root.location());
    } else {
        for (auto [key, child] : root.entries()) {
            edit(child, rest, editor);
            root.set(key, child);
        }
    }
}

void editTasks(Node &job, const Editor &editor)
{
    edit(job, u"tasks.*", [&](Node &task) {
        if (!task.isMap())
            return;
        editor(task);
        if (at(task, u"for_each_task.task").isMap())
            edit(task, u"for_each_task.task", editor);
    });
}

Node mapScalars(const Node &value, const std::function<Node(const Node &)> &mapper)
{
    const Node changed = changedScalars(value, mapper);
    return changed.isMissing() ? value : changed;
}

} // namespace flowbench::tree
