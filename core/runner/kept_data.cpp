#include "core/runner/kept_data.h"

#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QFileInfo>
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

QByteArrayList stepFingerprints(const Scenario &scenario, const JobCopies &copies, const Deployment &deployment, const QList<Given> &givens)
{
    QByteArray facts;
    QDataStream stream(&facts, QIODevice::WriteOnly);
    const auto addFiles = [&](const QStringList &files) {
        for (const QString &file : files) {
            if (const QFileInfo info(file); !isScenarioFile(file))
                stream << file << info.size() << info.lastModified();
        }
    };
    stream << compactJson(copies.own.settings) << copies.own.stopAfterSeconds << scenario.at({u"strict"_s}).text() << scenario.at({u"network"_s}).text();
    for (const KeyedCopy &other : copies.others)
        stream << compactJson(other.copy.settings);
    addFiles(deployment.files.values());

    QByteArrayList fingerprints;
    for (const RunStep &step : copies.own.steps) {
        const Given &given = givens[fingerprints.size()];
        stream << step.name << step.parameters << step.only << jsonText(step.given) << step.queries
               << compactJson(step.expect) << given.addition.secrets;
        addFiles(given.sourceFiles);
        fingerprints.append(QCryptographicHash::hash(facts, QCryptographicHash::Sha256));
    }
    return fingerprints;
}

} // namespace flowbench
