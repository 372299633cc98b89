#include "core/workspace/compute/refusals.h"

#include "core/common/base/files.h"

namespace flowbench {

Notices blockedHostsIn(const QString &log)
{
    QMap<QString, Notice> byHost;
    for (const QString &line :
         QString::fromUtf8(readFile(log).value_or(QByteArray())).split(u'\n', Qt::SkipEmptyParts)) {
        const QString host = line.section(u'\t', 0, 0).toLower();
        if (Notice &notice = byHost[host]; notice.file.isEmpty()) {
            notice = {codes::blockedHost.toString(),
                      host,
                      Tr::tr("The task may not reach %1. To allow it, put network: allow in the scenario.").arg(host),
                      {},
                      line.section(u'\t', 1, 1),
                      line.section(u'\t', 2, 2).toInt()};
        }
    }
    return byHost.values();
}

Notices unsupportedCallsSince(const Sandbox &sandbox, qint64 timeMs)
{
    Notices notices;
    for (const auto &[route, lastMs] : std::as_const(*sandbox.missedRoutes).asKeyValueRange()) {
        if (lastMs >= timeMs) {
            notices.append({codes::unsupportedCall.toString(), route,
                            Tr::tr("A task called %1, which the local workspace does not implement.").arg(route)});
        }
    }
    return notices;
}

} // namespace flowbench
