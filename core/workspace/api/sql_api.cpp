#include "core/workspace/api/sql_api.h"

namespace flowbench {

void addSqlApi(Router &router, SqlStore &store)
{
    // A `wrapper` is the field of the body that holds the object.
    const auto addCalls = [&](const QByteArray &path, SqlStore::Kind kind, const QString &wrapper,
                              const QString &required) {
        router.add("POST " + path, [=, &router, &store](const ApiCall &call) -> ApiResult {
            QJsonObject object = wrapper.isEmpty() ? call.body : call.body[wrapper].toObject();
            object.remove(u"id");
            if (!object.contains(required))
                return badInput(u"%1 is required."_s.arg(required));
            return router.sandboxOf(call).map([&](const Sandbox &sandbox) { return store.put(kind, object, sandbox); });
        });
        router.add("GET " + path + "/{id}", [=, &router, &store](const ApiCall &call) {
            return router.sandboxOf(call).and_then(
                [&](const Sandbox &sandbox) { return store.find(kind, call.text(u"id"), sandbox); });
        });
    };
    addCalls("/api/2.0/sql/queries", SqlStore::Kind::Query, u"query"_s, u"query_text"_s);
    addCalls("/api/2.0/sql/alerts", SqlStore::Kind::Alert, u"alert"_s, u"query_id"_s);
    addCalls("/api/2.0/alerts", SqlStore::Kind::Alert, {}, u"query_text"_s);
}

} // namespace flowbench
