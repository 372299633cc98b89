#include "core/run/backend/run_origin.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/platform_facts.h"
#include "core/common/base/process.h"
#include "core/common/base/secret_text.h"
#include "core/model/bundle/synced_files.h"
#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/scenario_file.h"
#include "core/model/scenario/values.h"
#include "core/run/backend/given.h"
#include "core/run/backend/given_changes.h"
#include "core/run/backend/job_copies.h"
#include "core/run/backend/scenario_identity.h"

#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace flowbench {

namespace {

bool isLeftOut(const QString &path)
{
    static const QRegularExpression credentials(
        uR"(\A(\.env(\..*)?|\.(databrickscfg|netrc|pypirc)|.*\.(env|pem|key|p12|pfx))\z)"_s);
    const QString name = path.sliced(path.lastIndexOf(u'/') + 1);
    return isScenarioFile(path) || name == defaultsFileName || name.contains(credentials);
}

/// Asks Git for the commit and branch at each run, since the window reloads a bundle only when its files change.
void addCheckout(RunOrigin &origin)
{
    // These options keep Git from writing in the repository, and from running a program that it names.
    Command status{u"git"_s,
                   u"--no-optional-locks -c core.fsmonitor=false status --porcelain=v2 --branch -- ."_s.split(u' '),
                   origin.syncRoot};
    status.onLine = [&origin](const QString &line) {
        if (line.startsWith(u"# branch.oid ") && !line.endsWith(u"(initial)"))
            origin.commit = line.section(u' ', 2);
        else if (line.startsWith(u"# branch.head ") && !line.endsWith(u"(detached)"))
            origin.branch = line.section(u' ', 2);
        else if (line.size() > 2 && line[1] == u' ' && u"12u?"_s.contains(line[0]))
            origin.hasUncommittedEdits = true;
    };
    if (!repositoryRoot(origin.bundleRoot).isEmpty())
        std::ignore = runCommand(status);
}

void addGivenParts(RunOrigin &origin, qsizetype step, const GivenSpec &spec, const Given &given,
                   const TextMap &fileDigests)
{
    for (const GivenTable &table : spec.tables) {
        origin.givenParts.insert(givenPartKey(step, table.name),
                                 givenTableDigest(table, fileDigests[given.tableSources[table.name]]));
    }
    yaml::Node keys = spec.written;
    // Tables have their own digests. A re-run always applies the other three keys, so changes to them do not matter.
    for (const QString &key : {u"tables"_s, u"secrets"_s, u"saved_queries"_s, u"alerts"_s})
        keys.remove(key);
    QString rest = keys.keys().isEmpty() ? QString() : jsonText(keys);
    QStringList files = given.sourceFiles;
    for (const QString &file : given.tableSources)
        files.removeOne(file);
    files.sort();
    for (const QString &file : std::as_const(files))
        rest += fileDigests[file];
    origin.givenParts.insert(givenPartKey(step), digestOf(rest.toUtf8()));
}

/// Returns the scenario as the history stores it: with its defaults inlined and every literal secret redacted.
Scenario keptScenario(const Scenario &scenario, const QList<RunStep> &steps)
{
    Scenario kept = scenario;
    for (const QString &key : scenario.defaults.keys())
        kept.own.set(key, scenario.at({key}));
    for (const RunStep &step : steps) {
        for (const auto &[scope, secrets] : step.given.secrets.asKeyValueRange()) {
            for (const auto &[key, secret] : secrets.asKeyValueRange()) {
                if (secret.kind == ValueSource::Kind::Text)
                    kept.set(step.field + JsonPath{u"given"_s, u"secrets"_s, scope, key},
                             yaml::Node::scalar(redactedMark.toString()));
            }
        }
    }
    return kept;
}

} // namespace

QString givenTableDigest(const GivenTable &table, const QString &fileDigest)
{
    return digestOf(QString(jsonText(table.written) + fileDigest).toUtf8());
}

BundleCode readCode(const Bundle &bundle, QStringList syncedFiles)
{
    const QString inside = bundle.syncRoot + u'/';
    // In CI the cache, and with it each wheel that was built, is inside the checkout.
    const QString cache = cacheFolder() + u'/';
    syncedFiles.removeIf(
        [&](const QString &path) { return !path.startsWith(inside) || path.startsWith(cache) || isLeftOut(path); });
    return readCode(bundle.syncRoot, syncedFiles);
}

RunOrigin originOf(const Bundle &bundle, const Scenario &scenario, const JobCopies &copies, const QList<Given> &givens,
                   const BundleCode &code)
{
    const JobCopy &copy = copies.own;
    const Scenario kept = keptScenario(scenario, copy.steps);
    RunOrigin origin{QDateTime::currentMSecsSinceEpoch(),
                     bundle.name,
                     bundle.root,
                     bundle.syncRoot,
                     bundle.filePath,
                     bundle.target,
                     {},
                     {},
                     QString::fromUtf8(scenarioText(kept)),
                     copy.original.settings(),
                     copy.steps.first().settings};
    addCheckout(origin);
    origin.identity = scenarioIdentity(bundle.root, scenario);
    origin.codeDigests = code.digests;
    for (const Resource &resource : copies.resources)
        origin.resources.insert(resource.kind + u'.' + resource.key, resource.settings);
    for (const KeyedCopy &other : copies.others)
        origin.resources.insert(u"jobs."_s + other.key, other.copy.settings);

    QString allGiven;
    for (const RunStep &step : copy.steps) {
        QString given = jsonText(kept.at(step.field + JsonPath{u"given"_s}));
        const qsizetype index = origin.stepDigests.size();
        TextMap fileDigests;
        for (const QString &file : givens[index].sourceFiles)
            given += fileDigests[file] = digestOfFile(file);
        addGivenParts(origin, index, step.given, givens[index], fileDigests);
        // This digest is compared with those in the history, so it uses the scenario's keys as they are written.
        QByteArray facts;
        QDataStream stream(&facts, QIODevice::WriteOnly);
        stream << step.name << compactJson(step.settings) << step.parameters << step.only << given << step.queries
               << compactJson(step.expect) << copy.spec.stopAfterSeconds.value_or(0)
               << scenario.at({u"strict"_s}).text() << scenario.at({u"network"_s}).text();
        if (scenario.at({u"env"_s}).hasValue() || scenario.at({u"now"_s}).hasValue())
            stream << taskVariablesOf(scenario).value_or(TextMap()) << scenario.at({u"now"_s}).text();
        const PlatformFacts platform{copy.spec.groups, copy.spec.clusters, acceptedRules(copy.spec)};
        if (platform.json() != PlatformFacts().json())
            stream << compactJson(platform.json());
        origin.stepDigests.append(digestOf(facts));
        origin.parameters.append(toJsonObject(step.parameters));
        allGiven += step.given.written.hasValue() ? given : QString();
    }
    origin.givenDigest = digestOf(allGiven.toUtf8());
    return origin;
}

} // namespace flowbench
