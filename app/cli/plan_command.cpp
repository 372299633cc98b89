#include "commands.h"
#include "review_text.h"
#include "scenario_source.h"
#include "terminal.h"

#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/make_copy.h"
#include "remote_consent.h"

namespace flowbench::cli {
namespace {

QJsonObject planJson(const JobCopy &copy)
{
    QJsonObject tasks;
    for (const auto &[key, forecast] : copy.forecasts.asKeyValueRange()) {
        QJsonObject task{{u"forecast"_s, forecastName(forecast.kind)}, {u"reason"_s, forecast.reason}};
        if (forecast.outcome)
            task.insert(u"outcome", *forecast.outcome);
        if (copy.stubs.contains(key))
            task.insert(u"stubbed", true);
        tasks.insert(key, task);
    }
    QJsonArray warnings;
    for (const Diagnostic &warning : copy.diagnostics())
        warnings.append(warning.message);
    QJsonObject pipelines;
    for (const auto &[key, spec] : copy.pipelines.asKeyValueRange())
        pipelines.insert(key, spec);
    return {
        {u"tasks"_s, tasks}, {u"pipelines"_s, pipelines}, {u"settings"_s, copy.settings}, {u"warnings"_s, warnings}};
}

QString planText(const JobCopy &copy)
{
    qsizetype width = 0;
    for (const Task &task : copy.outline.tasks())
        width = std::max(width, task.key.size());
    const qsizetype forecastWidth = forecastName(Forecast::Kind::UpstreamFailed).size();
    QStringList lines;
    for (const Task *task : copy.outline.inRunOrder()) {
        const Forecast forecast = copy.forecasts.value(task->key);
        QStringList notes{forecast.reason};
        if (forecast.outcome)
            notes.append(Tr::tr("It gives %1.").arg(plainText(*forecast.outcome)));
        if (copy.stubs.contains(task->key))
            notes.append(Tr::tr("Stubbed."));
        notes.removeAll(QString());
        const QStringList cells{task->key.leftJustified(width),
                                forecastName(forecast.kind).leftJustified(forecastWidth), notes.join(u' ')};
        lines.append(cells.join(u"  ").trimmed());
    }
    return lines.join(u'\n');
}

} // namespace

Exit planCommand(const Arguments &arguments)
{
    const Result<Runnable> runnable = runnableFor(arguments.operands.value(0), arguments);
    if (!runnable)
        return reportError(runnable.error());
    Scenario scenario = runnable->scenario;
    scenario.placement.isRemote = !arguments.remote.profile.isEmpty();
    const JobCopy copy = makeCopy(runnable->bundle, scenario);
    Diagnostics diagnostics = runnable->bundle.diagnostics;
    if (!scenario.placement.isRemote) {
        diagnostics.removeIf([](const Diagnostic &entry) { return entry.level == Diagnostic::Level::Error; });
        diagnostics += bundleFaultsFor(runnable->bundle, scenario).blocking;
    }
    if (!hasErrors(diagnostics))
        diagnostics += copy.diagnostics();
    for (const Diagnostic &diagnostic : std::as_const(diagnostics))
        printProgress(diagnostic.text());
    if (hasErrors(diagnostics))
        return Exit::BadInput;
    QJsonObject json = planJson(copy);
    QStringList lines{planText(copy)};
    Review review;
    if (scenario.placement.isRemote) {
        review = reviewFor(arguments, runnable->bundle, scenario);
        json.insert(u"review", reviewJson(review));
        lines << QString() << reviewLines(review);
    }
    if (arguments.json)
        printJson(compactJson(json));
    else
        printResult(lines.join(u'\n'));
    return review.refusals.isEmpty() ? Exit::Passed : Exit::BadInput;
}

} // namespace flowbench::cli
