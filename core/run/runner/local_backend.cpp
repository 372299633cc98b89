#include "core/run/runner/local_backend.h"

#include "core/run/runner/deployed_bundle.h"
#include "core/run/backend/given.h"
#include "core/run/runner/local_session.h"
#include "core/model/scenario/acceptance.h"
#include "core/model/scenario/values.h"

#include <QTemporaryDir>

namespace flowbench {
namespace {

Notices mutatorsNotRun(const Bundle &bundle)
{
    if (bundle.trust == Bundle::Trust::Given || !bundle.config)
        return {};
    const yaml::Node &config = *bundle.config;
    Notices doubts;
    for (const QString &name :
         textsOf(config[u"python"][u"mutators"]) + textsOf(config[u"experimental"][u"python"][u"mutators"]))
        doubts.append({codes::mutatorsNotRun.toString(), name,
                       Tr::tr("The mutator '%1' did not run, since the bundle's folder is not trusted.").arg(name)});
    return doubts;
}

class LocalVenue : public Venue {
public:
    LocalVenue(Bundle bundle, Scenario scenario, ProgressSink progress, std::stop_token stop)
        : m_bundle(std::move(bundle)), m_scenario(std::move(scenario)), m_progress(std::move(progress)),
          m_stop(std::move(stop))
    {
    }

    [[nodiscard]] Result<> takeWhatIsDeployed()
    {
        const QTemporaryDir &folder = m_downloads.emplace();
        if (!folder.isValid())
            return fail(Error::Kind::Io, folder.errorString());
        return fetchDeployed(m_bundle, m_scenario, folder.path(), m_stop).map([this](const DeployedBundle &deployed) {
            m_deployed = deployed;
            m_bundle = deployed.bundle;
        });
    }

    const Bundle &bundle() const override { return m_bundle; }
    const Scenario &scenario() const override { return m_scenario; }
    void sign(RunRecord &record) const override { record.workspace = u"local"_s; }
    bool usesDeployed(const Resource &) const override { return false; }

    Result<JobCopies> copies() override
    {
        return copiesFor(m_bundle, m_scenario, [](const QString &route) -> Result<QJsonObject> {
            const auto workspace = LocalWorkspace::find();
            return workspace ? workspace->rest().get(route).value_or(QJsonObject()) : QJsonObject();
        });
    }

    Result<Preparation> prepare(const QList<Resource> &resources) override
    {
        QList<QJsonObject> settings;
        for (const Resource &resource : resources)
            settings.append(resource.settings);
        const Result<TextMap> variables = taskVariablesOf(m_scenario);
        if (!variables)
            return fail(variables.error());
        m_variables = *variables;
        const Result<Deployment> deployment = prepareDeployment(m_bundle, settings, m_progress, m_stop);
        if (!deployment)
            return fail(deployment.error());
        m_deployment = *deployment;
        if (m_deployed) {
            m_deployment.files.removeIf(
                [this](const TextMap::iterator &file) { return file.key().startsWith(m_bundle.filePath + u'/'); });
            m_deployment.files.insert(m_deployed->files);
        }
        for (const Resource &resource : resources) {
            if (const Result<DeployedResource> trial = deployedResource(m_bundle, m_deployment, resource, {}); !trial)
                return fail(trial.error());
        }
        const Bundle source = m_deployed ? Bundle{.syncRoot = m_deployed->syncRoot} : m_bundle;
        Preparation preparation{m_deployment,
                                readCode(source, m_deployment.files.values()),
                                {},
                                noticesOf(u"bundle"_s, m_bundle.omissions) + mutatorsNotRun(m_bundle)
                                    + bundleFaultsFor(m_bundle, m_scenario).accepted};
        for (const Diagnostic &error : m_bundle.deployErrors) {
            preparation.notices.append({u"bundle"_s,
                                        error.rule,
                                        Tr::tr("A deploy would fail: %1").arg(error.message),
                                        {},
                                        error.location.file,
                                        error.location.line});
        }
        return preparation;
    }

    Result<RunSite *> open(const QString &snapshotFolder, qint64 elapsedMs) override
    {
        SandboxRequest request{m_deployment.files,           m_bundle.filePath,    m_bundle.user,
                               m_deployment.schemas,         m_deployment.volumes, m_deployment.checkoutPath,
                               m_deployment.checkoutFilePath};
        request.isStrict = booleanOf(m_scenario.at({u"strict"_s})).value_or(false);
        request.allowsNetwork = m_scenario.at({u"network"_s}).text() == u"allow";
        if (m_scenario.usesScratch())
            request.schemas.append(m_scenario.placement.scratch);
        request.snapshotFolder = snapshotFolder;
        request.variables = m_variables;
        request.hiddenTexts = secretVariablesOf(m_scenario);
        if (const std::optional<qint64> nowMs = epochMsOf(m_scenario.at({u"now"_s})))
            request.nowMs = *nowMs + elapsedMs;
        return LocalWorkspace::findOrStart(m_stop).and_then([&](const std::unique_ptr<LocalWorkspace> &workspace) {
            return workspace->createSandbox(request).map([&](const QString &sandbox) -> RunSite * {
                return &m_site.emplace(SiteAddress{workspace->endpoint(), sandbox}, m_stop);
            });
        });
    }

    Result<> endStep(qsizetype index) override { return m_site->workspace().endStep(m_site->sandbox(), int(index)); }

    Result<> describe(const RunStep &, RunRecord &record) override
    {
        return m_site->workspace().describeSandbox(m_site->sandbox(), record);
    }

    Result<> query(HelperRuns &helpers, const TextMap &queries, RunRecord &record) override
    {
        return helpers.query(queries, record);
    }

    QStringList conclude(const RunRecord &) override { return {}; }

    QStringList close() override
    {
        if (m_site)
            std::ignore = m_site->workspace().deleteSandbox(m_site->sandbox());
        return {};
    }

private:
    Bundle m_bundle;
    Scenario m_scenario;
    ProgressSink m_progress;
    std::stop_token m_stop;
    std::optional<QTemporaryDir> m_downloads;
    std::optional<DeployedBundle> m_deployed;
    Deployment m_deployment;
    TextMap m_variables;
    std::optional<LocalSite> m_site;
};

} // namespace

Result<std::unique_ptr<Venue>> localVenue(const Bundle &bundle, const Scenario &scenario, const RunOptions &options,
                                          const ProgressSink &progress, const std::stop_token &stop)
{
    auto venue = std::make_unique<LocalVenue>(bundle, scenario, progress, stop);
    if (const Result<> taken = options.copiesDeployed ? venue->takeWhatIsDeployed() : Result<>(); !taken)
        return fail(taken.error());
    return venue;
}

} // namespace flowbench
