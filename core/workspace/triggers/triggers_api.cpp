#include "core/workspace/triggers/triggers_api.h"

#include "core/workspace/rest/router.h"
#include "core/workspace/triggers/triggers.h"

namespace flowbench {
namespace {

constexpr int maxDaysPerAdvance = 3660;

void describe(Triggers &triggers, const ApiReply &reply, const QJsonObject &more = {})
{
    triggers.refresh(0, [&triggers, reply, more] {
        QJsonObject answer = triggers.describe();
        for (const QString &key : more.keys())
            answer.insert(key, more[key]);
        reply(answer);
    });
}

void set(Triggers &triggers, const ApiCall &call, const ApiReply &reply)
{
    const QJsonValue enabled = call.body[u"enabled"];
    if (!enabled.isBool())
        return reply(badInput(Tr::tr("'enabled' must be true or false.")));
    if (const Result<> done = triggers.setEnabled(enabled.toBool()); !done)
        return reply(fail(done.error()));
    describe(triggers, reply);
}

void advance(Triggers &triggers, const ApiCall &call, const ApiReply &reply)
{
    const double seconds = call.body[u"seconds"].toDouble(-1);
    if (seconds < 0 || seconds > maxDaysPerAdvance * 24.0 * 3600)
        return reply(badInput(Tr::tr("'seconds' must be a number from 0 up to %1 days.").arg(maxDaysPerAdvance)));
    const qint64 stepMs = qRound64(seconds * 1000);
    triggers.refresh(stepMs, [&triggers, stepMs, reply] {
        const Result<QList<qint64>> runIds = triggers.advance(stepMs);
        if (!runIds)
            return reply(fail(runIds.error()));
        describe(triggers, reply, {{u"run_ids"_s, arrayOf(*runIds, std::identity())}});
    });
}

} // namespace

void addTriggersApi(Router &router, Triggers &triggers)
{
    router.addDeferred("GET /api/flowbench/1/triggers",
                       [&](const ApiCall &, const ApiReply &reply) { describe(triggers, reply); });
    router.addDeferred("POST /api/flowbench/1/triggers/set", std::bind_front(set, std::ref(triggers)));
    router.addDeferred("POST /api/flowbench/1/triggers/advance", std::bind_front(advance, std::ref(triggers)));
}

} // namespace flowbench
