#include "ui/state/run_problems.h"

#include "core/results/exports/run_text.h"
#include "ui/common/wording.h"

namespace flowbench::ui {
namespace {

void addProblems(const RunRecord &run, const Scenario &scenario, const JsonPath &step, Diagnostics &problems)
{
    for (const QString &warning : warningsOf(run))
        problems.append({Diagnostic::Level::Warning, warning});
    const JsonPath expect = step + JsonPath{u"expect"_s};
    for (const Mismatch &failure : run.result == State::Canceled ? QList<Mismatch>() : run.failures) {
        // Without expectations in the scenario, a failed result is already obvious and is not listed as a problem.
        if (failure.path == u"result" && scenario.at(expect).keys().isEmpty())
            continue;
        const QString message = failure.path == doubtsPath
                                    ? failureText(failure)
                                    : Tr::tr("Expected %1 at %2, but the run gave %3.")
                                          .arg(valueText(failure.expected), failure.path, valueText(failure.actual));
        problems.append({Diagnostic::Level::Error, step.isEmpty() ? message : run.name + u": "_s + message,
                         scenario.locate(expect + failure.path.split(u'.'))});
    }
}

} // namespace

Diagnostics runProblems(const RunRecord &record, const Scenario &scenario)
{
    Diagnostics problems;
    addProblems(record, scenario, {}, problems);
    for (qsizetype index = 0; index < record.then.size(); ++index)
        addProblems(record.then[index], scenario, {u"then"_s, QString::number(index)}, problems);
    return problems;
}

} // namespace flowbench::ui
