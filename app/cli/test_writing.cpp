#include "test_writing.h"

#include "core/common/base/files.h"
#include "core/common/base/platform.h"
#include "core/model/scenario/accepted_values.h"
#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/values.h"
#include "core/model/scenario/yaml_diff.h"
#include "core/run/runner/test_proposal.h"
#include "run_report.h"

#include <QFileInfo>

namespace flowbench::cli {

Result<> checkTestFile(const QString &path)
{
    if (!isScenarioFile(path))
        return badInput(Tr::tr("The name of a scenario file ends in %1.").arg(scenarioSuffix), {path});
    if (QFileInfo::exists(path))
        return badInput(Tr::tr("The file is there already. flowbench test --update accepts new values."), {path});
    return {};
}

Result<QStringList> saveAsTest(const Runnable &subject, const RunRecord &record, const QString &path)
{
    const QList<Proposal> proposals =
        TRY(proposeTest(subject, record, progressPrinter(Detail::Preparation), platform::interruptToken()));
    QList<Expectation> expectations;
    QStringList lines;
    for (const Proposal &proposal : proposals) {
        if (proposal.isAdvised())
            expectations.append(proposal.expectation);
        if (!proposal.remark().isEmpty())
            lines.append((proposal.isAdvised() ? Tr::tr("  expects %1 %2") : Tr::tr("  leaves out %1, which %2"))
                             .arg(proposal.expectation.label(), proposal.remark()));
    }
    Scenario test = subject.scenario;
    test.moveTo(QFileInfo(path).absolutePath());
    // Copy the inherited defaults into the file, since its new folder may have different ones.
    for (const QString &key : test.defaults.keys())
        test.own.set(key, test.at({key}));
    addExpectations(test, expectations, record);
    if (record.result != State::Success)
        lines.append(Tr::tr("  It passes only while the job ends %1.").arg(stateName(record.result)));
    lines.prepend(Tr::tr("Saved %1. Expectations: %2.")
                      .arg(path)
                      .arg(std::ranges::count_if(expectations, [](const Expectation &expectation) {
                          return expectation.settings.isEmpty();
                      })));
    return writeFile(path, scenarioText(test)).map([&] { return lines; });
}

QStringList updateTest(TestResult &test)
{
    const RunRecord record = *test.record();
    const Result<QStringList> diff =
        readScenario(test.path).and_then([&](const ScenarioFile &file) -> Result<QStringList> {
            const Scenario accepted = TRY(withAcceptedValues(file.scenario, record));
            if (accepted == file.scenario)
                return badInput(Tr::tr("Nothing that it missed is a plain value in expect."));
            TRY(writeFile(test.path, scenarioText(accepted, file.text)));
            test.outcome = withExpectRechecked(record, file.scenario, accepted);
            return QStringList{u"--- "_s + test.path, u"+++ "_s + test.path}
                   + changedLines(jsonValue(file.scenario.own).toObject(), jsonValue(accepted.own).toObject(), false);
        });
    return diff ? *diff : QStringList{u"  "_s + Tr::tr("Not updated. %1").arg(diff.error().message)};
}

} // namespace flowbench::cli
