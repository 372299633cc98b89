#include "commands.h"
#include "core/common/base/version.h"
#include "terminal.h"
#include "usage.h"

namespace flowbench::cli {
namespace {

QString roff(QString text)
{
    return u"\\&"_s + text.replace(u'\\', u"\\e"_s).replace(u'-', u"\\-"_s);
}

QStringList item(const QString &term, const QString &description)
{
    return {u".TP"_s, u"\\fB%1\\fR"_s.arg(roff(term)), roff(description)};
}

QStringList sectionsOf(const Usage &command, const QString &above)
{
    const QString name = (above + u' ' + command.name).trimmed();
    QStringList heading{name};
    QStringList options;
    for (const Usage::Option &option : command.options) {
        if (option.names.isEmpty())
            heading.append(option.value);
        const QString value = option.choices.isEmpty() ? option.value : option.choices.join(u'|');
        if (!option.description.isEmpty())
            options += item((option.names.join(u", ") + u' ' + value).trimmed(), option.description);
    }
    QStringList lines{u".SS "_s + roff(heading.join(u' ')),
                      roff(command.description + u". "_s + command.footer).trimmed()};
    lines += options;
    for (const Usage &inner : command.commands)
        lines += sectionsOf(inner, name);
    return lines;
}

} // namespace

Exit manualCommand()
{
    const Usage program = programUsage();
    QStringList lines{uR"(.TH FLOWBENCH 1 "" "Flowbench %1")"_s.arg(flowbenchVersion()),
                      u".SH NAME"_s,
                      uR"(flowbench \- test Databricks Lakeflow jobs on this machine)"_s,
                      u".SH SYNOPSIS"_s,
                      uR"(\fBflowbench\fR [\fICOMMAND\fR] [\fIOPTION\fR...])"_s,
                      u".SH DESCRIPTION"_s,
                      roff(u"Runs the jobs of a bundle on a local Spark, or on Databricks, as a scenario has changed "
                           "them. The bundle is found upward from the scenario file or the working folder."_s),
                      u".SH COMMANDS"_s};
    for (const Usage &command : program.commands)
        lines += sectionsOf(command, {});
    lines << u".SH EXIT STATUS"_s << roff(program.footer) << u".SH ENVIRONMENT"_s
          << item(u"FLOWBENCH_HOME"_s, u"Settings, kept runs and the local workspace; ~/.local/share/flowbench"_s)
          << item(u"FLOWBENCH_CACHE"_s, u"Spark and Python environments; ~/.cache/flowbench"_s) << u".SH SEE ALSO"_s
          << roff(u"The whole manual is in share/doc/flowbench, beside the folder of the program."_s);
    printResult(lines.join(u'\n'));
    return Exit::Passed;
}

} // namespace flowbench::cli
