#include "core/run/deploy/deploy_plan.h"

#include "core/common/base/yaml.h"
#include "core/model/jobs/validation.h"
#include "core/run/deploy/resource_calls.h"

namespace flowbench {
namespace {

QString nameOf(const Resource &resource)
{
    return resource.kind + u'.' + resource.key;
}

JsonPath pathOf(const Resource &resource)
{
    return {u"resources"_s, resource.kind, resource.key};
}

/// Each resource's unresolved references to ids, by the resource's `kind.key`.
using Needs = QHash<QString, QStringList>;

Result<QList<Resource>> inOrder(const Bundle &bundle, QList<Resource> waiting, const Needs &needs)
{
    const auto isReady = [&](const Resource &resource) {
        return std::ranges::none_of(waiting, [&](const Resource &other) {
            return needs[nameOf(resource)].contains(u"${resources.%1.id}"_s.arg(nameOf(other)));
        });
    };
    QList<Resource> ordered;
    while (!waiting.isEmpty()) {
        const qsizetype next = std::ranges::find_if(waiting, isReady) - waiting.begin();
        if (next == waiting.size()) {
            QStringList names;
            std::ranges::transform(waiting, std::back_inserter(names), nameOf);
            return badInput(
                Tr::tr("These wait for each other's ids, so none can be created first: %1.").arg(names.join(u", ")),
                bundle.locate(pathOf(waiting.first())));
        }
        ordered.append(waiting.takeAt(next));
    }
    return ordered;
}

QStringList warningsOf(const Bundle &bundle)
{
    QStringList warnings = bundle.omissions;
    for (const QString &kind : (*bundle.config)[u"resources"].keys()) {
        if (const QStringList keys = bundle.resourceKeys(kind); !deployableKinds().contains(kind) && !keys.isEmpty())
            warnings.append(
                Tr::tr("The local workspace has no %1, so these are left out: %2.").arg(kind, keys.join(u", ")));
    }
    for (const QString &key : bundle.jobKeys()) {
        if (bundle.jobSettings(key).contains(u"git_source"))
            warnings.append(Tr::tr("Tasks of the deployed job '%1' cannot run code from its git_source. "
                                   "'flowbench run' takes that from your checkout.")
                                .arg(key));
    }
    return warnings;
}

} // namespace

Result<DeployPlan> planDeploy(const Bundle &bundle, const ProgressSink &progress, const std::stop_token &stop)
{
    QList<Resource> resources;
    QList<QJsonObject> users;
    for (const QString &kind : deployableKinds()) {
        for (const QString &key : bundle.resourceKeys(kind)) {
            resources.append({kind, key, bundle.resourceSettings(kind, key)});
            users.append(resources.last().settings);
            users.last().remove(u"git_source"); // A deploy uploads no checkout.
        }
    }
    const Deployment deployment = TRY(prepareDeployment(bundle, users, progress, stop));

    Needs needs;
    Diagnostics faults;
    for (const Resource &resource : std::as_const(resources)) {
        const Result<DeployedResource> trial = deployedResource(bundle, deployment, resource, {});
        if (!trial) {
            faults.append(trial.error().diagnostic());
            continue;
        }
        needs.insert(nameOf(resource), trial->unknownIds);
        for (const JobFault &fault : resource.kind == u"jobs" ? validateJob(Job(trial->settings)) : QList<JobFault>())
            faults.append({Diagnostic::Level::Error, fault.message, bundle.locate(pathOf(resource) + fault.path)});
    }
    TRY(requireNoErrors(faults));
    const QList<Resource> ordered = TRY(inOrder(bundle, resources, needs));
    return DeployPlan{deployment, ordered, warningsOf(bundle)};
}

} // namespace flowbench
