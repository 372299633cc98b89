#include "core/model/scenario/valueless_keys.h"

#include "core/model/scenario/lineage_check.h"

namespace flowbench {
namespace {

/// YAML reads `{total:6}` as the key `total:6` with no value, and a null matches whatever is missing.
void addValuelessKeys(const yaml::Node &node, const JsonPath &path, bool isTemplate, QList<JobFault> &faults)
{
    for (const auto &[key, value] : node.entries()) {
        const JsonPath place = path + JsonPath{key.text()};
        const bool isValueless = value.isNull() && value.text().isEmpty() && !value.location().file.isEmpty();
        if (isValueless && key.isPlain() && key.text().contains(u':'))
            faults.append(
                {Tr::tr("'%1' is read as one key without a value. Put a space after the colon.").arg(key.text()),
                 place});
        else if (isValueless && isTemplate)
            faults.append(
                {Tr::tr("'%1' has no value. Write null to expect that it is missing.").arg(key.text()), place});
        const bool isInStep = path.isEmpty() || (path.size() == 2 && path.first() == u"then");
        addValuelessKeys(value, place,
                         isTemplate || (isInStep && key.text() == u"expect")
                             || (path.endsWith(u"lineage"_s) && isEventKey(key.text())),
                         faults);
    }
    const QList<yaml::Node> items = node.items();
    for (qsizetype index = 0; index < items.size(); ++index)
        addValuelessKeys(items[index], path + JsonPath{QString::number(index)}, isTemplate, faults);
}

} // namespace

QList<JobFault> valuelessKeys(const yaml::Node &node, bool isTemplate)
{
    QList<JobFault> faults;
    addValuelessKeys(node, {}, isTemplate, faults);
    return faults;
}

} // namespace flowbench
