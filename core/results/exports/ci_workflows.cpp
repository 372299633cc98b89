#include "core/results/exports/export_draft.h"

#include "core/model/bundle/synced_files.h"
#include "core/model/scenario/scenario_file.h"
#include "core/results/exports/resource_text.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {

namespace {

/// Quotes a word for Bash. A `$` is written as a hex escape, so that no CI service expands it as an expression.
QString shellWord(const QString &text)
{
    static const QRegularExpression plain(uR"(\A[\w./=,-]+\z)"_s);
    if (text.contains(plain))
        return text;
    QString word;
    for (const char byte : text.toUtf8()) {
        const QChar letter = QChar::fromLatin1(byte);
        word += letter == u' ' || QString(letter).contains(plain)
                    ? QString(letter)
                    : u"\\x%1"_s.arg(uint(uchar(byte)), 2, 16, QLatin1Char('0'));
    }
    return u"$'"_s + word + u'\'';
}

/// The names of the environment variables that the scenarios take secrets from.
QStringList secretVariables(ExportDraft &draft, const QList<Scenario> &scenarios)
{
    static const QRegularExpression variable(uR"(\A[A-Za-z_]\w*\z)"_s);
    QStringList names;
    for (const Scenario &scenario : scenarios) {
        for (const ScenarioSpec spec = ScenarioSpec::read(scenario); const StepSpec &step : spec.steps) {
            for (const auto &[scope, secrets] : step.given.secrets.asKeyValueRange()) {
                for (const auto &[key, source] : secrets.asKeyValueRange()) {
                    if (source.kind == ValueSource::Kind::Environment && source.text.contains(variable))
                        names.append(source.text);
                    else if (source.kind != ValueSource::Kind::Text)
                        draft.omit({u"given"_s, u"secrets"_s, scope, key},
                                   Tr::tr("CI has no keychain; take it from a variable, as in {env: NAME}"));
                }
            }
        }
    }
    names.sort();
    names.removeDuplicates();
    return names;
}

} // namespace

Result<QString> ciWorkflow(ExportDraft &draft)
{
    const QString repository = repositoryRoot(draft.bundle.root);
    const QDir root(repository.isEmpty() ? draft.bundle.root : repository);
    const QString folder = draft.scenario.folder.isEmpty() ? draft.bundle.root : draft.scenario.folder;
    if (root.relativeFilePath(folder).section(u'/', 0, 0) == u"..")
        return badInput(Tr::tr("The scenario is outside the repository, so CI would not have it."));
    QList<Scenario> scenarios{draft.scenario};
    for (const QString &path : findScenarios(folder))
        scenarios.append(readScenario(path).value_or(ScenarioFile()).scenario);
    const QStringList secrets = secretVariables(draft, scenarios);

    const QString path = QDir::cleanPath(u"./"_s + root.relativeFilePath(folder));
    QStringList command{u"/opt/flowbench/build/bin/flowbench"_s, u"test"_s,
                        path.startsWith(u'-') ? u"./"_s + path : path};
    command += draft.options.testFlags;
    if (draft.bundle.trust == Bundle::Trust::Given && !command.contains(u"--trust"))
        command.append(u"--trust"_s);
    std::ranges::transform(command, command.begin(), shellWord);

    const QString &kind = draft.options.kind;
    QStringList mapped;
    QString passed;
    for (const QString &name : secrets) {
        mapped.append((kind == u"github" ? u"%1: ${{ secrets.%1 }}"_s : u"  %1: $(%1)"_s).arg(name));
        passed += u"-e %1 "_s.arg(name);
    }
    if (kind == u"azure" && !mapped.isEmpty())
        mapped.prepend(u"env:"_s);
    draft.remarks
        << Tr::tr("It runs every scenario in that one's folder, and goes at the root of the repository.")
        << Tr::tr(
               "Set the variable FLOWBENCH_SOURCE to the Git URL of Flowbench, and FLOWBENCH_REF to a tag or commit.");
    if (!secrets.isEmpty())
        draft.remarks.append(Tr::tr("Set these secrets: %1.").arg(secrets.join(u", ")));
    return resourceText(kind + u".yml.in"_s,
                        {{u"HEADER"_s, draft.header()},
                         {u"SECRETS"_s, mapped.join(u'\n')},
                         {u"PASSED"_s, passed},
                         {u"SCRIPT"_s, resourceText(u"ci.sh.in"_s, {{u"COMMAND"_s, command.join(u' ')}}).trimmed()}});
}

} // namespace flowbench
