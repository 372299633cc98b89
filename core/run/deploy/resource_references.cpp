#include "core/run/deploy/resource_references.h"

#include "core/common/base/nearest.h"
#include "core/model/bundle/conform.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace flowbench {
namespace {

constexpr int maxChain = 20;
// Above every id that the local workspace assigns, so that a stand-in never names a real job.
constexpr qint64 firstPlaceholderId = 9'000'000'000'000'000;

} // namespace

ResourceReferences::ResourceReferences(const Bundle &bundle, ResourceIds ids)
    : m_config(*bundle.config), m_ids(std::move(ids))
{
}

Result<QString> ResourceReferences::resolve(const QString &text, int depth)
{
    Result<QString> outcome;
    const QString resolved = applySubstitutions(text, [&](const Substitution &reference) -> std::optional<QString> {
        const QStringList &path = reference.path;
        const yaml::Node variable = m_config[u"variables"][path.value(1)];
        if ((path.first() == u"var" || path.first() == u"variables") && variable.contains(u"lookup"))
            return variable[u"value"].hasValue() ? variable[u"value"].text() : placeholderId(reference);
        if (path.first() != u"resources" || !outcome)
            return {};
        outcome = resourceField(reference, depth);
        return outcome.value_or(QString());
    });
    return outcome ? resolved : outcome;
}

Result<QString> ResourceReferences::resourceField(const Substitution &reference, int depth)
{
    if (depth > maxChain)
        return badInput(Tr::tr("%1 refers back to itself.").arg(reference.text));
    const QStringList &path = reference.path;
    yaml::Node value = m_config;
    for (qsizetype i = 0; i < path.size(); ++i) {
        const yaml::Node child = followStep(value, path[i]);
        if (child.hasValue()) {
            value = child;
            continue;
        }
        const bool isOutput = i == 3 && path.size() == 4;
        const bool inCatalog = path.value(1) == u"schemas" || path.value(1) == u"volumes";
        if (isOutput && inCatalog && (path[i] == u"id" || path[i] == u"full_name")) {
            QStringList parts{value[u"catalog_name"].text(), value[u"schema_name"].text(), value[u"name"].text()};
            parts.removeAll(QString());
            return resolve(parts.join(u'.'), depth + 1);
        }
        if (isOutput && path[i] == u"id" && m_ids.contains({path[1], path[2]}))
            return m_ids.value({path[1], path[2]});
        if (isOutput && (path[i] == u"id" || path[i] == u"url" || path[i].endsWith(u"_id")))
            return placeholderId(reference);
        return badInput(Tr::tr("%1 cannot be resolved: there is no '%2'.").arg(reference.text, path[i])
                        + suggestion(path[i], value.keys()));
    }
    if (!value.isScalar())
        return badInput(Tr::tr("%1 is a map or a list, so it cannot be inserted into text.").arg(reference.text));
    return resolve(loading::printedScalar(value), depth + 1);
}

QString ResourceReferences::placeholderId(const Substitution &reference)
{
    const QByteArray digest = QCryptographicHash::hash(
        reference.path.value(1).toUtf8() + reference.path.value(2).toUtf8(), QCryptographicHash::Sha256);
    const QString id = QString::number(firstPlaceholderId + qFromBigEndian<quint32>(digest.constData()));
    const QString warning = Tr::tr("In local runs, %1 gets the placeholder id %2.").arg(reference.text, id);
    if (!m_warnings.contains(warning)) {
        m_warnings.append(warning);
        m_unknownIds.append(reference.text);
    }
    return id;
}

} // namespace flowbench
