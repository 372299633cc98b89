#include "core/runner/job_copies.h"

#include "core/deploy/deployment.h"

namespace flowbench {
namespace {

Result<> requireNoErrors(Diagnostics diagnostics)
{
    diagnostics.removeIf([](const Diagnostic &entry) { return entry.level != Diagnostic::Level::Error; });
    if (diagnostics.isEmpty())
        return {};
    Diagnostic first = diagnostics.takeFirst();
    for (const Diagnostic &further : diagnostics)
        first.message += u'\n' + further.text();
    return badInput(first.message, first.location);
}

Result<> addCopies(const Bundle &bundle, const KeyedCopy &caller, QStringList callers, QList<KeyedCopy> &copies)
{
    if (Result<> valid = requireNoErrors(caller.copy.diagnostics()); !valid)
        return valid;
    callers.append(caller.key);
    for (const QString &key : calledJobs(caller.copy.settings)) {
        if (callers.contains(key)) {
            const QStringList cycle = callers.mid(callers.indexOf(key)) << key;
            return badInput(Tr::tr("These jobs start each other: %1.").arg(cycle.join(u" -> ")),
                            bundle.locate({u"resources"_s, u"jobs"_s, caller.key}));
        }
        const bool made =
            std::any_of(copies.begin(), copies.end(), [&](const KeyedCopy &copy) { return copy.key == key; });
        // A job that the bundle lacks is reported at its reference, when that is resolved.
        if (made || !bundle.jobKeys().contains(key))
            continue;
        if (Result<> added = addCopies(bundle, {key, makeCopy(bundle, {.job = key})}, callers, copies); !added)
            return added;
    }
    copies.append(caller);
    return {};
}

} // namespace

Result<QList<KeyedCopy>> copiesFor(const Bundle &bundle, const Scenario &scenario, const ScenarioPlaces &places)
{
    QList<KeyedCopy> copies;
    // Even a fault in another job's file stops the run: that file may hold overrides of this job.
    return requireNoErrors(bundle.diagnostics)
        .and_then([&] { return addCopies(bundle, {scenario.job, makeCopy(bundle, scenario, places)}, {}, copies); })
        .map([&] { return copies; });
}

} // namespace flowbench
