#include "core/results/history/retention.h"

#include "core/common/base/settings.h"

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

Result<Pruning> prune(History &history, const Retention &retention, const QString &spared)
{
    const qint64 before =
        retention.days > 0 ? QDateTime::currentDateTimeUtc().addDays(-retention.days).toMSecsSinceEpoch() : 0;
    const qint64 bytes =
        retention.megabytes > 0 ? qint64(retention.megabytes) * 1'000'000 : std::numeric_limits<qint64>::max();
    Pruning pruning;
    const Result<RunSummary> own = spared.isEmpty() ? RunSummary() : history.find(spared);
    const qint64 excused = own && own->bytes > bytes ? own->bytes : 0;
    if (excused > 0) {
        pruning.sentences.append(Tr::tr("This run takes %1 MB, which is more than the history's limit of %2 MB. The "
                                        "next run removes it, unless you name or pin it.")
                                     .arg(excused / 1'000'000)
                                     .arg(retention.megabytes));
    }
    const QStringList ids = TRY(history.runsToPrune(before, bytes, spared, excused));
    TRY(history.remove(ids));
    pruning.removed = ids.size();
    if (pruning.removed > 0)
        pruning.sentences.append(
            Tr::tr("Kept runs that were removed to stay within the history's limits: %1.").arg(pruning.removed));
    return pruning;
}

} // namespace flowbench
