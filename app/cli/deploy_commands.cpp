#include "deploy_commands.h"

#include "commands.h"
#include "core/common/base/platform.h"
#include "scenario_source.h"
#include "terminal.h"

#include <QJsonDocument>

namespace flowbench::cli {
namespace {

QString actionName(ResourceChange::Action action)
{
    return QStringList{u"created"_s, u"updated"_s, u"unchanged"_s, u"deleted"_s}.at(static_cast<int>(action));
}

QJsonObject reportJson(const Bundle &bundle, const DeployReport &report)
{
    const QJsonArray resources = arrayOf(report.changes, [](const ResourceChange &change) {
        return QJsonObject{{u"kind"_s, change.kind},
                           {u"key"_s, change.key},
                           {u"id"_s, change.id},
                           {u"action"_s, actionName(change.action)}};
    });
    return {{u"target"_s, bundle.target},
            {u"file_path"_s, bundle.filePath},
            {u"files"_s, report.files},
            {u"resources"_s, resources},
            {u"warnings"_s, QJsonArray::fromStringList(report.warnings)}};
}

} // namespace

Exit reportDeployStep(DeployStep step, const Bundle &bundle, const Arguments &arguments,
                      const std::optional<Connection> &connection)
{
    for (const Diagnostic &diagnostic : bundle.diagnostics) {
        if (diagnostic.level == Diagnostic::Level::Warning)
            printProgress(diagnostic.text());
    }
    const Result<DeployReport> report =
        step(bundle, {arguments.autoApprove, printProgress, platform::interruptToken(), connection});
    if (!report)
        return reportError(report.error());
    for (const QString &warning : report->warnings)
        printProgress(Tr::tr("warning: %1").arg(warning));
    QStringList lines;
    for (const ResourceChange &change : report->changes)
        lines.append(
            u"%1 %2.%3  %4"_s.arg(actionName(change.action).leftJustified(9), change.kind, change.key, change.id));
    lines.append((step == destroyBundle ? Tr::tr("Files deleted from %1: %2") : Tr::tr("Files uploaded to %1: %2"))
                     .arg(bundle.filePath, QString::number(report->files)));
    printReport(arguments, lines);
    if (arguments.json)
        printJson(QJsonDocument(reportJson(bundle, *report)).toJson());
    return Exit::Passed;
}

Exit deployCommand(const Arguments &arguments)
{
    return reportDeployStep(deployBundle, loadBundle(loadOptions(arguments)), arguments);
}

Exit destroyCommand(const Arguments &arguments)
{
    return reportDeployStep(destroyBundle, loadBundle(loadOptions(arguments)), arguments);
}

} // namespace flowbench::cli
