#include "core/runner/kept_data.h"

#include "core/runner/helper_runs.h"
#include "core/runner/runner.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QFileInfo>
#include <QTemporaryDir>
#include <QThreadPool>

namespace flowbench {

std::shared_ptr<const SiteAddress> leaseSandbox(const SiteAddress &address)
{
    return {new SiteAddress(address), [](const SiteAddress *released) {
                QThreadPool::globalInstance()->start([endpoint = released->endpoint, sandbox = released->sandbox] {
                    std::ignore = LocalWorkspace(endpoint).deleteSandbox(sandbox);
                });
                delete released;
            }};
}

Result<RowSet> queryKeptData(const KeptData &data, const Bundle &bundle, const QString &sql,
                             const std::stop_token &stop)
{
    RunSite site(data.address, stop);
    const Scenario none;
    const QTemporaryDir temporary;
    const QString name = u"console"_s;
    RunRecord record;
    const Result<> asked =
        HelperRuns(site, bundle, none, temporary.path(), [](const QString &) {}).query({{name, sql}}, record);
    std::ignore = site.workspace().restSandbox(data.address.sandbox);
    if (!asked && asked.error().kind != Error::Kind::Cancelled)
        return fail(asked.error().kind, Tr::tr("The run's data is gone; run it again. %1").arg(asked.error().message));
    if (!record.queries.contains(name))
        return badInput(record.failures.value(0).actual.toString());
    return record.queries.value(name);
}

QByteArrayList stepFingerprints(const Scenario &scenario, const JobCopies &copies, const Deployment &deployment,
                                const QList<Given> &givens)
{
    QByteArray facts;
    QDataStream stream(&facts, QIODevice::WriteOnly);
    const auto addFiles = [&](const QStringList &files) {
        for (const QString &file : files) {
            if (const QFileInfo info(file); !isScenarioFile(file))
                stream << file << info.size() << info.lastModified();
        }
    };
    stream << compactJson(copies.own.settings) << copies.own.stopAfterSeconds << scenario.at({u"strict"_s}).text()
           << scenario.at({u"network"_s}).text();
    for (const KeyedCopy &other : copies.others)
        stream << compactJson(other.copy.settings);
    for (const Resource &resource : copies.resources)
        stream << compactJson(resource.settings);
    addFiles(deployment.files.values());

    QByteArrayList fingerprints;
    for (const RunStep &step : copies.own.steps) {
        const Given &given = givens[fingerprints.size()];
        stream << step.name << compactJson(step.settings) << step.parameters << step.only << jsonText(step.given)
               << step.queries << compactJson(step.expect) << given.addition.secrets;
        addFiles(given.sourceFiles);
        fingerprints.append(QCryptographicHash::hash(facts, QCryptographicHash::Sha256));
    }
    return fingerprints;
}

} // namespace flowbench
