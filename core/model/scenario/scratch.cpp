#include "core/model/scenario/scratch.h"

#include "core/model/scenario/scenario.h"
#include "core/results/record/run_record.h"

#include <QRegularExpression>

namespace flowbench {
namespace {

using yaml::Node;

Node mapScalars(const Node &node, const std::function<QString(const QString &)> &edit)
{
    if (node.isScalar()) {
        const QString text = edit(node.text());
        return text == node.text() ? node : Node::scalar(text, node.location());
    }
    if (!node.isMap() && !node.isList())
        return node;
    Node mapped = node.isMap() ? Node::map(node.location()) : Node::list({}, node.location());
    for (const auto &[key, value] : node.entries())
        mapped.set(mapScalars(key, edit), mapScalars(value, edit));
    for (const Node &item : node.items())
        mapped.append(mapScalars(item, edit));
    return mapped;
}

void addFaults(const Node &node, const JsonPath &path, QList<JobFault> &faults)
{
    static const QRegularExpression misspelt(uR"(\$\{scratch\.(?!(catalog|schema)\})[^}\s]*\}?)"_s);
    if (const QString text = node.text(); text.contains(u"${scratch.") && text.contains(misspelt)) {
        faults.append({Tr::tr("There is no %1. There are ${scratch}, ${scratch.catalog} and ${scratch.schema}.")
                           .arg(misspelt.match(text).captured()),
                       path});
    }
    for (const auto &[key, value] : node.entries()) {
        addFaults(key, path + JsonPath{key.text()}, faults);
        addFaults(value, path + JsonPath{key.text()}, faults);
    }
    const QList<Node> items = node.items();
    for (qsizetype index = 0; index < items.size(); ++index)
        addFaults(items[index], path + JsonPath{QString::number(index)}, faults);
}

} // namespace

QString withScratch(QString text, const QString &scratch)
{
    if (!text.contains(u"${scratch"))
        return text;
    return text.replace(u"/Volumes/${scratch}"_s, u"/Volumes/${scratch.catalog}/${scratch.schema}"_s)
        .replace(u"${scratch}"_s, scratch)
        .replace(u"${scratch.catalog}"_s, scratch.section(u'.', 0, 0))
        .replace(u"${scratch.schema}"_s, scratch.section(u'.', 1));
}

Node withScratch(const Node &node, const QString &scratch)
{
    return mapScalars(node, [&](const QString &text) { return withScratch(text, scratch); });
}

QString withoutScratch(QString text, const QString &scratch)
{
    if (!text.contains(scratch.section(u'.', 1)))
        return text;
    for (const QString &form : {u"/Volumes/${scratch}"_s, u"${scratch}"_s, u"${scratch.schema}"_s}) {
        const QString name = QRegularExpression::escape(withScratch(form, scratch));
        text.replace(QRegularExpression((form.startsWith(u'/') ? u"%1\\b"_s : u"\\b%1\\b"_s).arg(name)), form);
    }
    return text;
}

Node withoutScratch(const Node &node, const QString &scratch)
{
    return mapScalars(node, [&](const QString &text) { return withoutScratch(text, scratch); });
}

QString scratchOf(const RunRecord &record)
{
    return record.scratch.isEmpty() ? scratchSchema.toString() : record.scratch;
}

QList<JobFault> scratchFaults(const Node &node)
{
    QList<JobFault> faults;
    addFaults(node, {}, faults);
    return faults;
}

} // namespace flowbench
