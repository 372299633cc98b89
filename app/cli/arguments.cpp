#include "arguments.h"

#include "core/common/base/nearest.h"
#include "core/common/base/version.h"
#include "core/results/exports/export.h"
#include "core/results/history/history.h"
#include "terminal.h"
#include "usage.h"

#include <CLI/CLI.hpp>

namespace flowbench::cli {
namespace {

using Command = Arguments::Command;
using Texts = std::vector<std::string>;

/// Raw NAME=VALUE options, which are validated after CLI11 has parsed the whole command line.
struct Given {
    QStringList variables;
    QStringList params;
    QStringList ids;
};

std::string text(const QString &translated)
{
    return translated.toStdString();
}

QStringList toList(const Texts &texts)
{
    QStringList list;
    for (const std::string &entry : texts)
        list.append(QString::fromStdString(entry));
    return list;
}

Result<TextMap> toPairs(const QString &flag, const QStringList &entries)
{
    TextMap pairs;
    for (const QString &entry : entries) {
        const qsizetype equals = entry.indexOf(u'=');
        if (equals < 1)
            return badInput(Tr::tr("%1 takes NAME=VALUE, not '%2'.").arg(flag, entry));
        if (pairs.contains(entry.first(equals)))
            return badInput(Tr::tr("%1 sets '%2' twice.").arg(flag, entry.first(equals)));
        pairs.insert(entry.first(equals), entry.sliced(equals + 1));
    }
    return pairs;
}

CLI::App *addCommand(CLI::App &parent, Arguments &arguments, Command command, const char *name,
                     const QString &description)
{
    return parent.add_subcommand(name, text(description))->callback([&arguments, command] {
        arguments.command = command;
    });
}

/// `target` is a QString, or an optional one.
template <typename Text>
CLI::Option *addText(CLI::App &command, const char *name, Text &target, const char *type, const QString &description)
{
    const auto take = [&target](const std::string &value) { target = QString::fromStdString(value); };
    return command.add_option_function<std::string>(name, take, text(description))->type_name(type);
}

CLI::Option *addTexts(CLI::App &command, const char *name, QStringList &target, const char *type,
                      const QString &description)
{
    const auto take = [&target](const Texts &values) { target = toList(values); };
    return command.add_option_function<Texts>(name, take, text(description))->type_name(type)->allow_extra_args(false);
}

CLI::Option *addOperands(CLI::App &command, const char *name, Arguments &arguments, int most,
                         const QString &description = {})
{
    return addTexts(command, name, arguments.operands, "", description)->expected(1, most)->allow_extra_args(most != 1);
}

void addBundleOptions(CLI::App &command, Given &given, Arguments &arguments)
{
    addText(command, "-t,--target", arguments.target, "NAME", Tr::tr("Choose the bundle's target"));
    addTexts(command, "--var", given.variables, "NAME=VALUE", Tr::tr("Set a bundle variable; commas separate pairs"));
    addText(command, "--user", arguments.user, "NAME", Tr::tr("Act as this user; the default is tester@example.com"));
    command.add_flag("--trust", arguments.trust, text(Tr::tr("Run the bundle's Python resources and mutators")));
    command.add_flag("--json", arguments.json, text(Tr::tr("Print JSON on stdout")));
}

CLI::Option *addProfile(CLI::App &command, Arguments &arguments, const QString &description)
{
    return addText(command, "-p,--profile", arguments.remote.profile, "NAME", description)
        ->check([](const std::string &name) { return name.empty() ? text(Tr::tr("The name is empty.")) : ""; });
}

/// Adds the options that affect the review of a remote run. `plan` shares them with `run` and `test`.
void addReviewOptions(CLI::App &command, Arguments &arguments, CLI::Option *profile)
{
    addText(command, "--warehouse", arguments.remote.warehouseId, "ID",
            Tr::tr("Run the scenario's own SQL on this warehouse"))
        ->needs(profile);
    command
        .add_flag("--deploy", arguments.remote.deploysAnyTarget,
                  text(Tr::tr("Deploy the bundle first, although the target is not in development mode")))
        ->excludes("--no-deploy")
        ->needs(profile);
}

void addRemoteOptions(CLI::App &command, Arguments &arguments)
{
    RemoteOptions &remote = arguments.remote;
    CLI::Option *profile = addProfile(command, arguments, Tr::tr("Run on the Databricks workspace of this profile"));
    CLI::Option *cluster =
        addText(command, "--cluster", remote.compute.clusterId, "ID", Tr::tr("Run the tasks on this existing cluster"));
    for (CLI::Option *option :
         {cluster,
          command
              .add_flag("--single-node", remote.compute.isSingleNode, text(Tr::tr("Make each job cluster one node")))
              ->excludes(cluster),
          addText(command, "--performance", remote.compute.performanceTarget, "MODE",
                  Tr::tr("Choose the performance mode of serverless compute"))
              ->transform(CLI::IsMember({"STANDARD", "PERFORMANCE_OPTIMIZED"}, CLI::ignore_case))
              ->excludes(cluster),
          addText(command, "--catalog", remote.catalog, "NAME", Tr::tr("Create the scratch schema in this catalog")),
          command.add_flag("--accept-stale-reads", remote.acceptsStaleReads,
                           text(Tr::tr("Run although a task reads the original tables of a copied pipeline"))),
          command.add_flag("--confirm-production", remote.confirmsProduction,
                           text(Tr::tr("Run on a production target without asking"))),
          command.add_flag("--confirm-deletions", arguments.confirmsDeletions,
                           text(Tr::tr("Let the deploy delete what the bundle lacks, without asking")))})
        option->needs(profile);
    addReviewOptions(command, arguments, profile);
}

void addDatabricksCommands(CLI::App &app, Given &given, Arguments &arguments)
{
    const auto add = [&](Command command, const char *name, const QString &description) {
        CLI::App *added = addCommand(app, arguments, command, name, description);
        addProfile(*added, arguments, Tr::tr("Use the workspace of this profile"))->required();
        return added;
    };
    CLI::App *login = add(Command::Login, "login", Tr::tr("Sign in to a Databricks workspace"));
    addText(*login, "--host", arguments.host, "URL", Tr::tr("Create a new profile for the workspace at this address"));
    login->add_flag("--no-browser", arguments.noBrowser,
                    text(Tr::tr("Print the address of the sign-in page instead of opening it")));
    login->add_flag("--forget", arguments.logOut, text(Tr::tr("Remove the sign-in from the keychain instead")));
    CLI::App *sweep =
        add(Command::Sweep, "sweep", Tr::tr("Remove the expired copies that runs have left on Databricks"));
    sweep->add_flag("--dry-run", arguments.dryRun, text(Tr::tr("List them, and remove nothing")));
    sweep->add_flag("--unexpired", arguments.unexpired,
                    text(Tr::tr("Also remove the copies that are still kept for failed runs")));
    sweep->add_flag("--every-owner", arguments.everyOwner,
                    text(Tr::tr("Also remove the expired copies of other users")));
    for (CLI::App *command : {login, sweep})
        command->add_flag("--json", arguments.json, text(Tr::tr("Print JSON on stdout")));

    CLI::App *pull = add(Command::Pull, "pull", Tr::tr("Save a real table's schema and some rows as a fixture"));
    addOperands(*pull, "TABLE", arguments, 1, Tr::tr("The table's full name, as in catalog.schema.table"))->required();
    pull->add_option("--limit", arguments.limit, text(Tr::tr("Save this many rows; the default is 100")))
        ->check(CLI::Range(1, 100'000));
    addText(*pull, "--warehouse", arguments.remote.warehouseId, "ID", Tr::tr("Query this SQL warehouse"));
    addBundleOptions(*pull, given, arguments);
}

void addLineageOption(CLI::App &command, Arguments &arguments)
{
    addTexts(command, "--lineage", arguments.lineageTargets, "FILE|URL",
             Tr::tr("Send OpenLineage events to this file or URL"));
}

void addTestOptions(CLI::App &test, Arguments &arguments)
{
    addOperands(test, "PATH", arguments, -1, Tr::tr("Scenario files, or folders to search; by default the bundle"));
    addText(test, "-k", arguments.filter, "TEXT",
            Tr::tr("Run only the scenarios whose name or file name contains this text"));
    test.add_option("-j,--jobs", arguments.jobs, text(Tr::tr("Run this many scenarios at once; the default is 2 to 4")))
        ->check(CLI::Range(1, 64));
    test.add_flag("--fail-fast", arguments.failFast, text(Tr::tr("Start no more scenarios once one has not passed")));
    test.add_flag("--update", arguments.update,
                  text(Tr::tr("Replace the expected values with the actual ones, and print the changes")));
    addText(test, "--junit", arguments.junitFile, "FILE", Tr::tr("Write a JUnit XML report"));
    addText(test, "--markdown", arguments.markdownFile, "FILE", Tr::tr("Write the verdicts for a CI job's summary"));
    addText(test, "--html", arguments.htmlFile, "FILE", Tr::tr("Write an HTML report"));
    addText(test, "--archives", arguments.archiveFolder, "FOLDER",
            Tr::tr("Write each run that does not pass as an archive"));
    test.add_flag("--coverage", arguments.coverage,
                  text(Tr::tr("Report which tasks, branches and lines of code the scenarios reach")));
    addText(test, "--cobertura", arguments.coberturaFile, "FILE",
            Tr::tr("Measure coverage, and write it as Cobertura XML"));
    test.add_option_function<double>(
            "--fail-under", [&arguments](double percent) { arguments.failUnder = percent; },
            text(Tr::tr("Fail if the coverage of the task graph or of the code is below this")))
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 100.0));
    test.add_flag("--write-missing", arguments.writeMissing,
                  text(Tr::tr("Write scenarios for the parts of the task graph that none reaches")));
    addLineageOption(test, arguments);
    test.add_flag("--no-deploy", arguments.noDeploy,
                  text(Tr::tr("Run the jobs as they are deployed, not as their files are now")));
    addRemoteOptions(test, arguments);
}

void addExportOptions(CLI::App &command, Given &given, Arguments &arguments)
{
    addOperands(command, "SCENARIO", arguments, 1, Tr::tr("A scenario file or a job's key"))->required();
    addText(command, "--as", arguments.exportKind, "KIND", exportKinds().join(u", "))->required();
    command.add_flag("--partial", arguments.partial,
                     text(Tr::tr("Export even if parts must be left out, and list those parts")));
    addTexts(command, "--id", given.ids, "KIND.KEY=ID",
             Tr::tr("For airflow and json: give the id of a deployed job or pipeline"));
    command.add_flag("--repair", arguments.repair, text(Tr::tr("For airflow: repair a failed run once")));
    command
        .add_option("--retries", arguments.retries,
                    text(Tr::tr("For airflow: retry each task this often; the default is 1")))
        ->check(CLI::Range(0, 100));
}

void addDiffOptions(CLI::App &command, Arguments &arguments)
{
    addTexts(command, "--key", arguments.keys, "[TABLE=]COLUMN,...", Tr::tr("Pair the compared rows by these columns"));
    addTexts(command, "--ignore", arguments.ignoredColumns, "[TABLE.]COLUMN", Tr::tr("Do not compare a column"))
        ->delimiter(',');
}

void addRunOptions(CLI::App &run, Arguments &arguments)
{
    CLI::Option *of =
        addText(run, "--of", arguments.earlierRun, "RUN", Tr::tr("Continue this kept run with --from or --repair"));
    CLI::Option *from = addTexts(run, "--from", arguments.fromTasks, "TASK",
                                 Tr::tr("Restore the data from before this task, and run it and its downstream tasks"))
                            ->needs(of);
    CLI::Option *repair =
        run.add_flag("--repair", arguments.repair, text(Tr::tr("Run the failed tasks again on the data as it is")))
            ->needs(of)
            ->excludes(from);
    addTexts(run, "--task", arguments.repairTasks, "TASK", Tr::tr("Repair this task, even if it did not fail"))
        ->needs(repair);
    run.add_flag("--dependents", arguments.withDependents,
                 text(Tr::tr("Also repair the tasks that are downstream of those")))
        ->needs(repair);
    run.add_option("--step", arguments.step, text(Tr::tr("In a scenario with several runs, continue this one")))
        ->needs(of)
        ->check(CLI::Range(1, 1000));
    run.add_flag("--twice", arguments.twice, text(Tr::tr("Run twice on the same data, and compare the tables")))
        ->excludes(of);
    run.add_flag("--record", arguments.record, text(Tr::tr("Save real HTTP answers in the scenario, as given.http")))
        ->excludes(of)
        ->excludes("--twice");
    addDiffOptions(run, arguments);
    run.add_flag("--no-deploy", arguments.noDeploy,
                 text(Tr::tr("Run the job as it is deployed, not as its files are now")));
    addTexts(run, "--debug", arguments.debugTasks, "TASK", Tr::tr("Make a task wait for a debugger, such as VS Code"));
    run.add_option("--debug-port", arguments.debugPort,
                   text(Tr::tr("Wait for the debugger on this port; the default is 5678")))
        ->check(CLI::Range(0, 65535));
    addText(run, "--save-test", arguments.testFile, "FILE",
            Tr::tr("Run twice, and save a new scenario that expects what stays the same"))
        ->excludes(of)
        ->excludes("--twice")
        ->excludes("--no-deploy")
        ->excludes("--debug");
    addLineageOption(run, arguments);
    addRemoteOptions(run, arguments);
}

void addRunsCommands(CLI::App &runs, Arguments &arguments)
{
    runs.require_subcommand(1);
    runs.footer(text(Tr::tr("RUN is a run's id, the start or end of one, a name that you gave it, or last.")));
    const auto add = [&](Command command, const char *name, const char *operands, int least, int most,
                         const QString &description) {
        CLI::App *added = addCommand(runs, arguments, command, name, description);
        added->add_flag("--json", arguments.json, text(Tr::tr("Print JSON on stdout")));
        if (operands)
            addOperands(*added, operands, arguments, most)->expected(least, most)->required(least > 0);
        return added;
    };
    CLI::App *list =
        add(Command::ListRuns, "list", "WORD", 0, -1, Tr::tr("List the kept runs that have all these words"));
    addText(*list, "--job", arguments.job, "KEY", Tr::tr("List only the runs of this job"));
    addText(*list, "--status", arguments.status, "STATUS", statusNames().join(u", "));
    list->add_flag("--pinned", arguments.onlyPinned, text(Tr::tr("List only the pinned runs")));
    list->add_option("--limit", arguments.limit, text(Tr::tr("List only this many of the newest runs")))
        ->check(CLI::PositiveNumber);
    CLI::App *show = add(Command::ShowRun, "show", "RUN", 1, 1, Tr::tr("Print a kept run"));
    addText(*show, "--files", arguments.filesFolder, "FOLDER",
            Tr::tr("Also write its code, scenario and dbt artifacts to a new folder"));
    show->add_flag("--lineage", arguments.showsLineage,
                   text(Tr::tr("Print its OpenLineage events instead, one to a line")));
    addDiffOptions(
        *add(Command::DiffRuns, "diff", "RUN", 1, 2, Tr::tr("Compare two runs, or the first two runs of one scenario")),
        arguments);
    add(Command::ExportRun, "export", "RUN_AND_FILE", 2, 2, Tr::tr("Write the run RUN as the archive FILE"))
        ->add_flag("--without-data", arguments.withoutData, text(Tr::tr("Leave out its tables and files")));
    add(Command::ImportRun, "import", "FILE", 1, 1, Tr::tr("Add the run of an archive to the history"));
    add(Command::RemoveRuns, "remove", "RUN", 1, -1, Tr::tr("Delete kept runs"));
    CLI::App *label = add(Command::LabelRun, "label", "RUN", 1, 1, Tr::tr("Name, annotate or pin a run"));
    addText(*label, "--name", arguments.name, "TEXT", Tr::tr("Give the run this name"));
    addText(*label, "--note", arguments.note, "TEXT", Tr::tr("Attach this note to the run"));
    label->add_flag_function(
        "--pin,!--unpin", [&arguments](std::int64_t count) { arguments.pin = count > 0; },
        text(Tr::tr("Pin or unpin the run; a pinned run is never deleted for its age or size")));
    CLI::App *attach =
        add(Command::AttachRun, "attach", "ID_OR_URL", 1, 1, Tr::tr("Follow and keep a run on Databricks, read-only"));
    addProfile(*attach, arguments, Tr::tr("Use the workspace of this profile"))->required();
    addText(*attach, "-t,--target", arguments.target, "NAME",
            Tr::tr("Name the bundle's target that deployed the run's job"));
    addText(*attach, "--scenario", arguments.scenarioFile, "FILE", Tr::tr("Save its parameters as a local scenario"));
    add(Command::PruneRuns, "prune", nullptr, 0, 0,
        Tr::tr("Delete the runs that exceed the history's limits, and print the disk space used"));
}

void addWorkspaceCommands(CLI::App &app, Given &given, Arguments &arguments)
{
    const auto add = [&](Command command, const char *name, const QString &description) {
        return addCommand(app, arguments, command, name, description);
    };
    CLI::App *serve = add(Command::Serve, "serve",
                          Tr::tr("Run the local workspace in the foreground; other commands start it as needed"));
    serve->add_flag("--as-databricks", arguments.asDatabricks,
                    text(Tr::tr("Answer only with what Databricks would return")));
    serve
        ->add_flag("--strict", arguments.strict,
                   text(Tr::tr("Do not create missing catalogs, schemas or volumes automatically")))
        ->needs("--as-databricks");
    add(Command::Stop, "stop", Tr::tr("Stop the local workspace, its runs and Spark"));

    CLI::App *env = add(Command::Env, "env", Tr::tr("Print the variables that point clients at the local workspace"));
    env->add_flag("--with-cli", arguments.withCli,
                  text(Tr::tr("Also put an imitation of 'databricks bundle' on PATH")));
    CLI::App *deploy = add(Command::Deploy, "deploy", Tr::tr("Put the bundle into the local workspace"));
    deploy->add_flag("--auto-approve", arguments.autoApprove,
                     text(Tr::tr("Delete schemas, volumes and pipelines that the bundle no longer has")));
    addBundleOptions(*deploy, given, arguments);
    addBundleOptions(*add(Command::Destroy, "destroy", Tr::tr("Remove what deploy created, with its data")), given,
                     arguments);
    CLI::App *triggers = add(Command::Triggers, "triggers", Tr::tr("Show or switch the triggers of deployed jobs"));
    addOperands(*triggers, "ACTION", arguments, 2, Tr::tr("on, off, or advance DURATION, such as 90s, 5m or 1d12h"));
    for (CLI::App *command : {env, triggers})
        command->add_flag("--json", arguments.json, text(Tr::tr("Print JSON on stdout")));
}

void addCommands(CLI::App &app, Given &given, Arguments &arguments)
{
    app.name("flowbench")->description(text(Tr::tr("Tests Databricks Lakeflow jobs on this machine.")));
    app.set_version_flag("--version", "flowbench " + text(flowbenchVersion()));
    app.require_subcommand(0, 1);
    app.footer(text(Tr::tr("Exit status: 0 passed; 1 ran and did not pass; 2 bad bundle, scenario or arguments; "
                           "3 could not run.")));
    const auto add = [&](Command command, const char *name, const QString &description) {
        return addCommand(app, arguments, command, name, description);
    };
    addOperands(*add(Command::Open, "open", Tr::tr("Open the window; the same as no command")), "PATH", arguments, 1,
                Tr::tr("A bundle's folder, a scenario file or a run's archive"));
    addBundleOptions(*add(Command::Resolve, "resolve", Tr::tr("Print the resolved bundle as JSON")), given, arguments);

    addOperands(*add(Command::Example, "example", Tr::tr("Copy the bundle 'sample' or 'tutorial' into a new folder")),
                "NAME_AND_FOLDER", arguments, 2)
        ->required();

    add(Command::Schema, "schema", Tr::tr("Print a JSON Schema of scenario files, for editors"));

    CLI::App *check = add(Command::Check, "check", Tr::tr("Find faults in the bundle, without running it"));
    addOperands(*check, "SCENARIO", arguments, -1, Tr::tr("Scenario files to check as well"));
    addText(*check, "--format", arguments.format, "TEXT", Tr::tr("Print the findings in this format"))
        ->check(CLI::IsMember({"text", "json", "sarif", "github"}));
    addTexts(*check, "--ignore", arguments.ignoredRules, "RULE", Tr::tr("Silence a rule; commas separate several"))
        ->delimiter(',');
    addBundleOptions(*check, given, arguments);

    for (CLI::App *command :
         {add(Command::Plan, "plan", Tr::tr("Print what each task would do, and run nothing")),
          add(Command::Needs, "needs", Tr::tr("List the inputs that a job reads but does not create")),
          add(Command::Draft, "draft", Tr::tr("Write a scenario with the inputs that a job lacks")),
          add(Command::Explore, "explore", Tr::tr("Try a passing scenario on awkward data")),
          add(Command::Compare, "compare", Tr::tr("Show what your changes do to the results")),
          add(Command::Run, "run", Tr::tr("Run a copy of a job, locally or on Databricks"))}) {
        addOperands(*command, "WHAT", arguments, 1, Tr::tr("A job's key or a scenario file"))->required();
        addTexts(*command, "--param", given.params, "NAME=VALUE",
                 Tr::tr("Set a job parameter, which overrides the scenario"));
        addBundleOptions(*command, given, arguments);
    }

    CLI::App &draft = *app.get_subcommand("draft");
    addText(draft, "--to", arguments.scenarioFile, "FILE",
            Tr::tr("Write the scenario to this file, or add to the one that is there"));
    CLI::Option *kept =
        addText(draft, "--of", arguments.earlierRun, "RUN", Tr::tr("Take the inputs from this kept run"));
    kept->needs(
        addText(draft, "--task", arguments.draftedTask, "TASK", Tr::tr("Write a test of this one task"))->needs(kept));
    addText(draft, "--warehouse", arguments.remote.warehouseId, "ID", Tr::tr("Query this SQL warehouse"))
        ->needs(addProfile(draft, arguments, Tr::tr("Take the columns of real tables from this workspace")));
    CLI::App &explore = *app.get_subcommand("explore");
    addText(explore, "--write", arguments.problemFolder, "FOLDER", Tr::tr("Save each problem as a scenario"));
    explore.add_option("--budget", arguments.budgetSeconds, text(Tr::tr("Start no trial after this many seconds")))
        ->check(CLI::PositiveNumber);
    CLI::App &compare = *app.get_subcommand("compare");
    addText(compare, "--with", arguments.gitRef, "REF", Tr::tr("The Git branch, tag or commit to compare with"))
        ->required();
    addText(compare, "--markdown", arguments.markdownFile, "FILE", Tr::tr("Write the differences for a pull request"));
    addDiffOptions(compare, arguments);
    CLI::App &plan = *app.get_subcommand("plan");
    CLI::Option *profile =
        addProfile(plan, arguments, Tr::tr("Also list what a run on this Databricks workspace could touch"));
    plan.add_flag("--no-deploy", arguments.noDeploy, text(Tr::tr("Review a run of what is deployed")))->needs(profile);
    addReviewOptions(plan, arguments, profile);
    check->add_flag("--portable", arguments.portable,
                    text(Tr::tr("Treat a scenario that cannot run on Databricks as an error")));
    addRunOptions(*app.get_subcommand("run"), arguments);
    addRunsCommands(*app.add_subcommand("runs", text(Tr::tr("List, compare and share kept runs"))), arguments);

    CLI::App *test = add(Command::Test, "test", Tr::tr("Run every scenario found"));
    addTestOptions(*test, arguments);
    addBundleOptions(*test, given, arguments);
    CLI::App *exporting =
        add(Command::Export, "export", Tr::tr("Print a scenario as a test, a DAG, a CI workflow or REST bodies"));
    addExportOptions(*exporting, given, arguments);
    addBundleOptions(*exporting, given, arguments);

    addWorkspaceCommands(app, given, arguments);
    addDatabricksCommands(app, given, arguments);
    CLI::App *doctor = add(Command::Doctor, "doctor", Tr::tr("Check Python, Java, Graphviz and Spark"));
    doctor->add_flag("--prepare", arguments.prepare,
                     text(Tr::tr("Fetch Spark and what the bundle's tasks need, to run without a network")));
    addBundleOptions(*doctor, given, arguments);
}

Usage usageOf(const CLI::App &command)
{
    Usage usage{QString::fromStdString(command.get_name()), QString::fromStdString(command.get_description()),
                QString::fromStdString(command.get_footer())};
    if (command.get_parent() && command.get_footer() == command.get_parent()->get_footer())
        usage.footer.clear();
    for (const CLI::Option *option : command.get_options()) {
        // CLI11 appends the choices to the type name, as in "MODE:{A,B}".
        const QString type =
            QString::fromStdString(option->get_positional() ? option->get_name() : option->get_type_name());
        Usage::Option described{.value = option->get_items_expected_max() > 0 ? type.section(u':', 0, 0) : QString(),
                                .choices = type.section(u'{', 1).section(u'}', 0, 0).split(u',', Qt::SkipEmptyParts),
                                .description = QString::fromStdString(option->get_description())};
        for (const QString &name : toList(option->get_snames()))
            described.names.append(u'-' + name);
        for (const QString &name : toList(option->get_lnames()))
            described.names.append(u"--"_s + name);
        if (option != command.get_help_ptr())
            usage.options.append(described);
    }
    for (const CLI::App *inner : command.get_subcommands({}))
        usage.commands.append(usageOf(*inner));
    return usage;
}

QString usageError(const CLI::App &app, const CLI::ParseError &error)
{
    const CLI::App *chosen = &app;
    while (!chosen->get_subcommands().empty())
        chosen = chosen->get_subcommands().front();
    const CLI::App &command = *chosen;
    const QStringList unknown = toList(app.remaining(true));
    if (unknown.isEmpty())
        return QString::fromUtf8(error.what());
    QStringList known;
    for (const CLI::App *inner : command.get_subcommands({}))
        known.append(QString::fromStdString(inner->get_name()));
    for (const CLI::Option *option : command.get_options([](const CLI::Option *one) { return one->nonpositional(); }))
        known.append(QString::fromStdString(option->get_name()));
    return Tr::tr("Unexpected argument '%1'.").arg(unknown.first()) + suggestion(unknown.first(), known);
}

} // namespace

Result<TextMap> readVariables(const QStringList &entries)
{
    return toPairs(u"--var"_s, entries.join(u',').split(u',', Qt::SkipEmptyParts));
}

Usage programUsage()
{
    CLI::App app;
    Given given;
    Arguments arguments;
    addCommands(app, given, arguments);
    return usageOf(app);
}

std::variant<Arguments, Exit> parseArguments(int argc, char **argv)
{
    if (argc > 1 && QString::fromUtf8(argv[1]) == standInCommand)
        return Arguments{Command::DatabricksStandIn, toList(Texts(argv + 1, argv + argc))};

    if (argc > 1 && argv[1] == std::string_view("__complete"))
        return Arguments{Command::Complete, toList(Texts(argv + 2, argv + argc))};
    if (argc > 1 && argv[1] == std::string_view("__manual"))
        return Arguments{Command::Manual};
    CLI::App app;
    Given given;
    Arguments arguments;
    addCommands(app, given, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success &request) {
        app.exit(request);
        return Exit::Passed;
    } catch (const CLI::ParseError &error) {
        return reportError({Error::Kind::BadInput, usageError(app, error) + u'\n' + Tr::tr("--help shows the usage.")});
    }

    for (const auto &[read, pairs] : {std::pair(readVariables(given.variables), &arguments.variables),
                                      {toPairs(u"--param"_s, given.params), &arguments.params},
                                      {toPairs(u"--id"_s, given.ids), &arguments.ids}}) {
        if (!read)
            return reportError(read.error());
        *pairs = *read;
    }
    arguments.coverage |= arguments.failUnder || arguments.writeMissing || !arguments.coberturaFile.isEmpty();
    return arguments;
}

} // namespace flowbench::cli
