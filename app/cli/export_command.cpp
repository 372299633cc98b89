#include "commands.h"

#include "core/common/base/platform.h"
#include "core/results/exports/export.h"
#include "scenario_source.h"
#include "terminal.h"

namespace flowbench::cli {

namespace {

QStringList testFlags(const Arguments &arguments)
{
    QStringList flags;
    for (const auto &[flag, value] : {std::pair(u"--target="_s, arguments.target), {u"--user="_s, arguments.user}}) {
        if (!value.isEmpty())
            flags.append(flag + value);
    }
    for (const auto &[name, value] : arguments.variables.asKeyValueRange())
        flags.append(u"--var=%1=%2"_s.arg(name, value));
    return flags;
}

Result<ExportOptions> optionsFor(const Arguments &arguments)
{
    const QString &kind = arguments.exportKind;
    if (!exportKinds().contains(kind))
        return badInput(Tr::tr("--as is one of %1.").arg(exportKinds().join(u", ")));
    if (kind != u"airflow" && (arguments.repair || arguments.retries != Arguments().retries))
        return badInput(Tr::tr("--repair and --retries are for --as airflow."));
    if (kind != u"airflow" && kind != u"json" && !arguments.ids.isEmpty())
        return badInput(Tr::tr("--id is for --as airflow and --as json."));
    return ExportOptions{
        kind, arguments.partial, arguments.ids, arguments.repair, arguments.retries, testFlags(arguments)};
}

} // namespace

Exit exportCommand(const Arguments &arguments)
{
    const Result<Exported> exported =
        optionsFor(arguments).and_then([&](const ExportOptions &options) -> Result<Exported> {
            const Runnable subject = TRY(runnableFor(arguments.operands.first(), arguments));
            return exportScenario(subject, options, printProgress, platform::interruptToken());
        });
    if (!exported)
        return reportError(exported.error());
    if (arguments.json && arguments.exportKind != u"json")
        printJson(compactJson(
            QJsonObject{{u"text"_s, exported->text}, {u"omitted"_s, QJsonArray::fromStringList(exported->omissions)}}));
    else
        printJson(exported->text.trimmed().toUtf8());
    return Exit::Passed;
}

} // namespace flowbench::cli
