#include "core/workspace/triggers/triggers_api.h"

#include "core/workspace/rest/router.h"
#include "core/workspace/triggers/triggers.h"

namespace flowbench {
namespace {

constexpr int maxDaysPerAdvance = 3660;

ApiResult set(Triggers &triggers, const ApiCall &call)
{
    const QJsonValue enabled = call.body[u"enabled"];
    if (!enabled.isBool())
        return badInput(Tr::tr("'enabled' must be true or false."));
    return triggers.setEnabled(enabled.toBool()).map([&] { return triggers.describe(); });
}

ApiResult advance(Triggers &triggers, const ApiCall &call)
{
    const double seconds = call.body[u"seconds"].toDouble(-1);
    if (seconds < 0 || seconds > maxDaysPerAdvance * 24.0 * 3600)
        return badInput(Tr::tr("'seconds' must be a number from 0 up to %1 days.").arg(maxDaysPerAdvance));
    return triggers.advance(qRound64(seconds * 1000)).map([&](const QList<qint64> &runIds) {
        QJsonObject answer = triggers.describe();
        answer.insert(u"run_ids", arrayOf(runIds, std::identity()));
        return answer;
    });
}

} // namespace

void addTriggersApi(Router &router, Triggers &triggers)
{
    router.add("GET /api/flowbench/1/triggers", [&](const ApiCall &) { return triggers.describe(); });
    router.add("POST /api/flowbench/1/triggers/set", [&](const ApiCall &call) { return set(triggers, call); });
    router.add("POST /api/flowbench/1/triggers/advance", [&](const ApiCall &call) { return advance(triggers, call); });
}

} // namespace flowbench
