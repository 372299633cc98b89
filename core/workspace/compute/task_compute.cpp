#include "core/workspace/compute/task_compute.h"

#include "core/common/base/json.h"
#include "core/workspace/compute/python_version.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace flowbench {
namespace {

constexpr int firstAnsiRuntime = 17;

QJsonObject entryWithKey(const QJsonValue &list, QStringView field, const QJsonValue &key)
{
    for (const QJsonArray entries = list.toArray(); const auto &entry : entries) {
        if (key.isString() && entry.toObject().value(field) == key)
            return entry.toObject();
    }
    return {};
}

TextMap withSecrets(TextMap settings, const Sandbox &sandbox, TaskObserver &observer, Notices &notices)
{
    static const QRegularExpression reference(uR"(\A"?\{\{secrets/([^/]+)/(.+)\}\}"?\z)"_s);
    for (QString &value : settings) {
        const QRegularExpressionMatch match = reference.match(value);
        if (!match.hasMatch())
            continue;
        if (sandbox.secrets->value(match.captured(1)).contains(match.captured(2)))
            value = observer.secret(match.captured(1), match.captured(2));
        else
            notices.append({u"missing-secret"_s, match.captured(1) + u'/' + match.captured(2),
                            Tr::tr("%1 stays as it is written, since given.secrets lacks it.").arg(value)});
    }
    return settings;
}

QString sharedClusterOf(const QJsonObject &task)
{
    return task[u"job_cluster_key"].toString(task[u"existing_cluster_id"].toString());
}

/// Two entries with the same identity are one library, perhaps in two versions.
QString identityOf(const QJsonValue &library)
{
    static const QRegularExpression name(uR"(\A[\w.-]+(?=\z|[\s\[<>=!~]))"_s);
    const QRegularExpressionMatch package = name.match(library[u"pypi"][u"package"].toString());
    return package.hasMatch() ? package.captured().toLower() : plainText(library);
}

QJsonArray librariesOf(const CodeTask &code)
{
    QJsonArray libraries = code.settings[u"libraries"].toArray();
    const QString cluster = sharedClusterOf(code.settings);
    QSet<QString> known;
    for (const QJsonValue library : std::as_const(libraries))
        known.insert(identityOf(library));
    for (const QJsonObject &task : code.upstreamTaskSettings) {
        if (sharedClusterOf(task) != cluster)
            continue;
        for (const QJsonArray left = task[u"libraries"].toArray(); const QJsonValue library : left) {
            if (!known.contains(identityOf(library)))
                libraries.append(library);
            known.insert(identityOf(library));
        }
    }
    return libraries;
}

} // namespace

TaskCompute computeOf(const CodeTask &task, TaskObserver &observer)
{
    const QJsonObject &job = task.jobSettings;
    const QJsonObject &own = task.settings;
    const QJsonObject shared = entryWithKey(job[u"job_clusters"], u"job_cluster_key", own[u"job_cluster_key"]);
    TaskCompute compute;
    compute.cluster = own[u"new_cluster"].toObject(shared[u"new_cluster"].toObject());
    compute.environment =
        entryWithKey(job[u"environments"], u"environment_key", own[u"environment_key"]).value(u"spec").toObject();
    compute.libraries = librariesOf(task);
    compute.isServerless = compute.cluster.isEmpty() && !own.contains(u"existing_cluster_id");

    const QString runtime = compute.cluster.value(u"spark_version").toString();
    const QString serverless =
        compute.environment.value(u"environment_version").toString(compute.environment.value(u"client").toString());
    compute.pythonMinor = runtime.isEmpty() ? pythonOfServerless(serverless) : pythonOfRuntime(runtime);
    // An existing cluster's runtime is not in the job, so it counts as the newest long-term one.
    compute.runtimeVersion = compute.isServerless ? u"client.%1.0"_s.arg(serverless.isEmpty() ? u"4"_s : serverless)
                             : runtime.isEmpty()  ? u"17.3"_s
                                                  : runtime.section(u'.', 0, 1);
    const int major = QVersionNumber::fromString(compute.runtimeVersion).majorVersion();

    const QString tags = u"spark.databricks.clusterUsageTags."_s;
    compute.sparkSettings = {{u"spark.sql.ansi.enabled"_s, plainText(major == 0 || major >= firstAnsiRuntime)},
                             {u"spark.databricks.workspaceUrl"_s, task.workspaceUrl.section(u'/', 2)},
                             {tags + u"clusterId"_s, u"local"_s},
                             {tags + u"clusterOwnerOrgId"_s, u"0"_s},
                             {tags + u"orgId"_s, u"0"_s},
                             {tags + u"sparkVersion"_s, runtime.isEmpty() ? compute.runtimeVersion : runtime}};
    TextMap clusterTags = toTextMap(job[u"tags"]);
    clusterTags.insert(toTextMap(compute.cluster.value(u"custom_tags")));
    clusterTags.insert({{u"JobId"_s, QString::number(task.jobId)}, {u"RunName"_s, job[u"name"].toString()}});
    QJsonArray pairs;
    for (const auto &[key, value] : clusterTags.asKeyValueRange())
        pairs.append(QJsonObject{{u"key"_s, key}, {u"value"_s, value}});
    compute.sparkSettings.insert(tags + u"clusterAllTags"_s, plainText(pairs));
    const auto settingsUnder = [&](QStringView key) {
        return withSecrets(toTextMap(compute.cluster.value(key)), task.sandbox, observer, compute.notices);
    };
    compute.sparkSettings.insert(settingsUnder(u"spark_conf"));
    if (own.contains(u"pipeline_task")) {
        compute.sparkSettings.insert(u"spark.sql.ansi.enabled"_s, u"false"_s);
        compute.sparkSettings.insert(
            withSecrets(toTextMap(task.subject[u"configuration"]), task.sandbox, observer, compute.notices));
    }
    // Delta would copy a prefix of each string into its log, where a search for whole secrets would miss it.
    if (!task.sandbox.secrets->isEmpty())
        compute.sparkSettings.insert(u"spark.databricks.io.skipping.stringPrefixLength"_s, u"0"_s);
    compute.variables = settingsUnder(u"spark_env_vars");
    if (compute.cluster.contains(u"init_scripts"))
        compute.notices.append(
            {u"no-effect"_s, u"init_scripts"_s, Tr::tr("A cluster's init scripts do not run locally.")});
    if (compute.environment.contains(u"base_environment"))
        compute.notices.append({u"no-effect"_s, u"base_environment"_s,
                                Tr::tr("The packages of a base environment are not installed locally.")});
    return compute;
}

} // namespace flowbench
