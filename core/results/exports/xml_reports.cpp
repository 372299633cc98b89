#include "core/results/exports/xml_reports.h"

#include "core/common/base/version.h"
#include "core/model/scenario/scenario_file.h"
#include "core/results/exports/markup.h"
#include "core/results/exports/run_text.h"

#include <QDateTime>
#include <QDir>

namespace flowbench {

namespace {

enum class Verdict { Passed, Failure, Error, Skipped };

Verdict verdictOf(const TestResult &test)
{
    if (!test.outcome)
        return Verdict::Skipped;
    if (!test.record() || !test.record()->machineFault.isEmpty())
        return Verdict::Error;
    return test.passed() ? Verdict::Passed : Verdict::Failure;
}

qint64 durationOf(const TestResult &test)
{
    const RunRecord *run = test.record();
    qint64 total = 0;
    for (qsizetype step = 0; run && step < run->stepCount(); ++step)
        total += run->step(step).durationMs;
    return total;
}

QString secondsText(qint64 milliseconds)
{
    return QString::number(double(milliseconds) / 1000, 'f', 3);
}

QList<std::pair<QString, QString>> propertiesOf(const TestResult &test, const RunRecord &run, const QString &htmlReport)
{
    QList<std::pair<QString, QString>> properties{{u"run_id"_s, run.id},
                                                  {u"job_run_id"_s, QString::number(run.runId)},
                                                  {u"workspace"_s, run.workspace},
                                                  {u"result"_s, stateName(run.result)}};
    if (!htmlReport.isEmpty())
        properties.append({u"url"_s, htmlReport + u"#run-"_s + run.id});
    if (!test.archive.isEmpty())
        properties.append({u"archive"_s, test.archive});
    for (const auto &[name, value] : run.parameters.asKeyValueRange())
        properties.append({u"parameter."_s + name, value});
    return properties;
}

void addCase(Markup &xml, const TestResult &test, const QString &htmlReport)
{
    const RunRecord *run = test.record();
    const auto element = xml.open("testcase", {{"classname", run ? run->job : scenarioStem(test.path)},
                                               {"name", test.name},
                                               {"file", test.path},
                                               {"time", secondsText(durationOf(test))}});
    if (!test.outcome)
        return xml.add("skipped", {{"message", Tr::tr("It was not started.")}});
    if (!run)
        return xml.add("error", {{"message", test.outcome->error().message}}, test.outcome->error().text());

    // Few JUnit viewers show properties, so they are repeated in the output.
    QStringList output;
    {
        const auto properties = xml.open("properties");
        for (const auto &[name, value] : propertiesOf(test, *run, htmlReport)) {
            xml.add("property", {{"name", name}, {"value", value}});
            output.append(name + u": "_s + value);
        }
    }
    if (const QStringList lines = failureLines(*run); !run->passed)
        xml.add(verdictOf(test) == Verdict::Error ? "error" : "failure",
                {{"message", lines.value(0).trimmed()}, {"type", stateName(run->result)}}, lines.join(u'\n'));
    output += noteLines(*run);
    for (const auto &[title, log] : failedLogs(*run))
        output << u"--- "_s + title << log;
    // Defuse attachment markers in logs: Jenkins and GitLab would attach the file that one names.
    output.replaceInStrings(u"[[ATTACHMENT|"_s, u"[[ ATTACHMENT|"_s);
    if (!test.archive.isEmpty())
        output.append(u"[[ATTACHMENT|%1]]"_s.arg(test.archive));
    xml.add("system-out", {}, output.join(u'\n'));
}

Markup::Attributes rates(const Share &lines)
{
    return {{"line-rate", QString::number(lines.rate(), 'f', 4)}, {"branch-rate", u"0"_s}, {"complexity", u"0"_s}};
}

void addClass(Markup &xml, const QString &name, const FileLines &file)
{
    const auto element = xml.open("class", Markup::Attributes{{"name", name}, {"filename", name}}
                                               + rates({file.executed.size(), file.statements.size()}));
    xml.add("methods");
    const auto lines = xml.open("lines");
    QList<int> numbers = file.statements.values();
    std::sort(numbers.begin(), numbers.end());
    for (const int number : std::as_const(numbers))
        xml.add("line",
                {{"number", QString::number(number)}, {"hits", file.executed.contains(number) ? u"1"_s : u"0"_s}});
}

} // namespace

QByteArray junitXml(const QList<TestResult> &tests, const QString &htmlReport)
{
    const auto count = [&](Verdict verdict) { return QString::number(std::ranges::count(tests, verdict, verdictOf)); };
    qint64 totalMs = 0;
    for (const TestResult &test : tests)
        totalMs += durationOf(test);
    const Markup::Attributes totals{{"name", u"flowbench"_s},
                                    {"tests", QString::number(tests.size())},
                                    {"failures", count(Verdict::Failure)},
                                    {"errors", count(Verdict::Error)},
                                    {"skipped", count(Verdict::Skipped)},
                                    {"time", secondsText(totalMs)}};
    QByteArray output;
    {
        Markup xml(Markup::Kind::Xml, output);
        const auto suites = xml.open("testsuites", totals);
        const auto suite = xml.open("testsuite", totals);
        for (const TestResult &test : tests)
            addCase(xml, test, htmlReport);
    }
    return output + '\n';
}

QByteArray coberturaXml(const Coverage &coverage, const QString &root)
{
    const Share share = coverage.lineShare();
    QByteArray output;
    {
        Markup xml(Markup::Kind::Xml, output);
        const auto whole = xml.open(
            "coverage", rates(share)
                            + Markup::Attributes{{"lines-covered", QString::number(share.reached)},
                                                 {"lines-valid", QString::number(share.total)},
                                                 {"branches-covered", u"0"_s},
                                                 {"branches-valid", u"0"_s},
                                                 {"version", flowbenchVersion()},
                                                 {"timestamp", QString::number(QDateTime::currentMSecsSinceEpoch())}});
        {
            const auto sources = xml.open("sources");
            xml.add("source", {}, root);
        }
        const auto packages = xml.open("packages");
        const auto package = xml.open("package", Markup::Attributes{{"name", u"."_s}} + rates(share));
        const auto classes = xml.open("classes");
        for (const auto &[path, file] : coverage.files().asKeyValueRange())
            addClass(xml, QDir(root).relativeFilePath(path), file);
    }
    return output + '\n';
}

} // namespace flowbench
