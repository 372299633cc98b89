#include "core/history/retention.h"

#include "core/base/settings.h"

#include <QDateTime>

namespace flowbench {

Retention Retention::read()
{
    const Retention usual;
    return {setting(u"history/keep_days"_s, usual.days).toInt(),
            setting(u"history/keep_megabytes"_s, usual.megabytes).toInt()};
}

Result<> Retention::write() const
{
    return writeSettings({{u"history/keep_days"_s, days}, {u"history/keep_megabytes"_s, megabytes}});
}

Result<qsizetype> prune(History &history, const Retention &retention, const QString &spared)
{
    const qint64 before =
        retention.days > 0 ? QDateTime::currentDateTimeUtc().addDays(-retention.days).toMSecsSinceEpoch() : 0;
    const qint64 bytes =
        retention.megabytes > 0 ? qint64(retention.megabytes) * 1'000'000 : std::numeric_limits<qint64>::max();
    return history.surplus(before, bytes).and_then([&](QStringList ids) {
        ids.removeAll(spared);
        return history.remove(ids).map([&] { return ids.size(); });
    });
}

} // namespace flowbench
