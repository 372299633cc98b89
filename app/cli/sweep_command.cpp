#include "commands.h"
#include "core/common/base/json.h"
#include "core/common/base/platform.h"
#include "core/databricks/auth/sign_in.h"
#include "core/databricks/cleanup/sweep.h"
#include "terminal.h"

#include <QJsonDocument>

namespace flowbench::cli {
namespace {

using CleanupOutcome = Leftover::CleanupOutcome;

QJsonObject jsonOf(const Leftover &leftover)
{
    const QMap<CleanupOutcome, QString> names{{CleanupOutcome::Removed, u"removed"_s},
                                              {CleanupOutcome::WouldBeRemoved, u"would_be_removed"_s},
                                              {CleanupOutcome::Kept, u"kept"_s},
                                              {CleanupOutcome::Failed, u"failed"_s}};
    return {{u"kind"_s, leftover.kind},
            {u"id"_s, leftover.id},
            {u"name"_s, leftover.name},
            {u"owner"_s, leftover.owner},
            {u"expires"_s, leftover.expiry.toUTC().toString(Qt::ISODate)},
            {u"fate"_s, names[leftover.cleanup]},
            {u"reason"_s, leftover.reason}};
}

QString lineFor(const Leftover &leftover)
{
    const QMap<CleanupOutcome, QString> words{{CleanupOutcome::Removed, Tr::tr("removed")},
                                              {CleanupOutcome::WouldBeRemoved, Tr::tr("would remove")},
                                              {CleanupOutcome::Kept, Tr::tr("kept")},
                                              {CleanupOutcome::Failed, Tr::tr("failed")}};
    QStringList columns{words[leftover.cleanup].leftJustified(12), leftover.kind.leftJustified(8), leftover.name,
                        leftover.reason};
    columns.removeAll(QString());
    return columns.join(u"  ");
}

} // namespace

Exit sweepCommand(const Arguments &arguments)
{
    const std::stop_token stop = platform::interruptToken();
    const SweepOptions options{arguments.dryRun, arguments.unexpired, arguments.everyOwner};
    const Result<QList<Leftover>> leftovers =
        connectTo(arguments.remote.profile, stop).and_then([&](const Connection &connection) {
            return sweep(connection, options, stop);
        });
    if (!leftovers)
        return reportError(leftovers.error());
    if (arguments.json) {
        const QJsonObject json{{u"dry_run"_s, arguments.dryRun}, {u"things"_s, arrayOf(*leftovers, jsonOf)}};
        printJson(QJsonDocument(json).toJson());
    }
    QStringList lines;
    for (const Leftover &leftover : *leftovers)
        lines.append(lineFor(leftover));
    printReport(arguments, lines.isEmpty() ? QStringList{Tr::tr("No run has left anything there.")} : lines);
    return std::ranges::count(*leftovers, CleanupOutcome::Failed, &Leftover::cleanup) > 0 ? Exit::CouldNotRun
                                                                                          : Exit::Passed;
}

} // namespace flowbench::cli
