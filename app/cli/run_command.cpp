#include "commands.h"
#include "core/jobs/record_json.h"
#include "interrupt.h"
#include "run_report.h"
#include "scenario_source.h"
#include "terminal.h"

namespace flowbench::cli {

Exit runCommand(const Arguments &arguments)
{
    const Result<RunRecord> record =
        runnableFor(arguments.operands.value(0), arguments).and_then([](const Runnable &runnable) {
            for (const Diagnostic &diagnostic : runnable.bundle.diagnostics) {
                if (diagnostic.level == Diagnostic::Level::Warning)
                    printProgress(diagnostic.text());
            }
            return runScenario(runnable.bundle, runnable.scenario, progressPrinter(Detail::Tasks), interruptToken());
        });
    if (!record)
        return reportError(record.error());

    const QStringList report = QStringList{verdictLine(*record)}
                               + (record->passed ? QStringList() : failureLines(*record)) + noteLines(*record);
    if (arguments.json) {
        printProgress(report.join(u'\n'));
        printJson(recordText(*record));
    } else {
        printResult(report.join(u'\n'));
    }
    return exitFor(*record);
}

} // namespace flowbench::cli
