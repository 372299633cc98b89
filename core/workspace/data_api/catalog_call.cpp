#include "core/workspace/data_api/catalog_call.h"

namespace flowbench {
namespace {

using Kind = CatalogCall::Kind;

QString wordFor(Kind kind)
{
    return QStringList{u"Catalog"_s, u"Schema"_s, u"Table"_s, u"Volume"_s}.at(static_cast<int>(kind));
}

bool exists(const CatalogCall &call, Kind kind, const CatalogName &name)
{
    switch (kind) {
    case Kind::Catalog:
        return call.files.catalogs().contains(name.first());
    case Kind::Schema:
        return call.files.hasSchema(name);
    case Kind::Table:
        return call.files.tablesIn(name.first(2)).contains(name.last());
    case Kind::Volume:
        break;
    }
    return call.volumes.namesIn(name.first(2)).contains(name.last());
}

} // namespace

Result<CatalogName> CatalogCall::nameInPath(Kind kind) const
{
    const QStringList parts = request.query[u"full_name"].toString().remove(u'`').split(u'.');
    if (const QString wanted = request.text(u"new_name");
        !wanted.isEmpty() && wanted.compare(parts.last(), Qt::CaseInsensitive) != 0)
        return notSupported(u"new_name"_s);
    return checkedName(parts, kind == Kind::Catalog ? 1 : kind == Kind::Schema ? 2 : 3);
}

Result<CatalogName> CatalogCall::nameInFields(const QStringList &fields) const
{
    QStringList parts;
    for (const QString &field : fields) {
        parts.append(request.text(field));
        if (parts.last().isEmpty())
            return badInput(u"%1 is required."_s.arg(field));
    }
    return checkedName(parts, parts.size());
}

Result<CatalogName> CatalogCall::existing(Kind kind, const Result<CatalogName> &name) const
{
    if (name && !exists(*this, kind, *name))
        return failWithCode(Error::Kind::NotFound, wordFor(kind).toUpper() + u"_DOES_NOT_EXIST"_s,
                            u"%1 '%2' does not exist."_s.arg(wordFor(kind), name->join(u'.')));
    return name;
}

Result<CatalogName> CatalogCall::unused(Kind kind, const Result<CatalogName> &name) const
{
    if (name && exists(*this, kind, *name))
        return alreadyExists(u"%1 '%2' already exists."_s.arg(wordFor(kind), name->join(u'.')));
    return name;
}

ApiResult CatalogCall::page(const QString &field, const CatalogName &parent, const QStringList &names,
                            const std::function<QJsonObject(const CatalogName &)> &entryFor) const
{
    return pageOf(request, {field, u"max_results"_s}, names,
                  [&](const QString &name) { return entryFor(parent + CatalogName{name}); });
}

void CatalogRoutes::add(const QByteArray &route, ApiResult (*handler)(const CatalogCall &)) const
{
    addDeferred(route, [handler](const CatalogCall &call, const ApiReply &reply) { reply(handler(call)); });
}

void CatalogRoutes::addDeferred(QByteArray route,
                                const std::function<void(const CatalogCall &, const ApiReply &)> &handler) const
{
    addDeferredSandboxCall(
        m_router, route.replace(" ", " /api/2.1/unity-catalog/"),
        [handler, editor = m_editor](const ApiCall &request, const Sandbox &sandbox, const ApiReply &reply) {
            handler({request, sandbox, editor}, reply);
        });
}

} // namespace flowbench
