#include "core/workspace/compute/task_plan.h"

#include "core/jobs/job.h"

#include <QFile>
#include <QFileInfo>
#include <QUrl>

namespace flowbench {
namespace {

using Step = tl::expected<void, TaskEnd>;

Step unsupported(const QString &feature)
{
    return tl::unexpected(
        failedEnd(TaskEnd::Fault::Unsupported,
                  Tr::tr("Flowbench cannot run %1 locally yet. Disable or stub the task, or run it on Databricks.")
                      .arg(feature)));
}

QJsonObject entryWithKey(const QJsonValue &list, QStringView field, const QJsonValue &key)
{
    for (const QJsonArray entries = list.toArray(); const auto &entry : entries) {
        if (key.isString() && entry.toObject().value(field) == key)
            return entry.toObject();
    }
    return {};
}

/// The path under which a task's own code finds a file; empty for one that is somewhere else, such as in a bucket.
QString seenPath(const QString &path)
{
    if (path.startsWith(u"dbfs:/"))
        return path.startsWith(u"dbfs:/Volumes/") ? path.mid(5) : u"/dbfs"_s + path.mid(5);
    if (path.startsWith(u"file:/"))
        return QUrl(path).path();
    if (!path.startsWith(u'/'))
        return {};
    const bool rooted = path.startsWith(u"/Workspace/") || path.startsWith(u"/Volumes/") || path.startsWith(u"/dbfs/");
    return rooted ? path : u"/Workspace"_s + path;
}

class Planner {
public:
    explicit Planner(const CodeTask &task) : m_code(task), m_task(Task::fromSettings(task.settings)) {}

    tl::expected<TaskPlan, TaskEnd> plan()
    {
        describeCompute();
        return describeCode().and_then([this] { return addLibraries(); }).map([this] { return m_plan; });
    }

private:
    Step describeCode()
    {
        const QJsonObject settings = m_task.kindSettings();
        QJsonObject &request = m_plan.request;
        request.insert(u"bundle_root", m_code.sandbox.filePath);
        request.insert(u"arguments", settings[u"parameters"].toArray());
        QJsonObject secretKeys;
        for (const auto &[scope, secrets] : m_code.sandbox.secrets->asKeyValueRange())
            secretKeys.insert(scope, QJsonArray::fromStringList(secrets.keys()));
        request.insert(u"secret_keys", secretKeys);
        if (m_task.type == u"notebook") {
            request.insert(u"parameters", settings[u"base_parameters"].toObject());
            request.insert(u"sql_only", settings.contains(u"warehouse_id"));
            return setFile(u"notebook"_s, settings[u"notebook_path"], settings);
        }
        if (m_task.type == u"spark_python")
            return setFile(u"script"_s, settings[u"python_file"], settings);
        if (m_task.type == u"python_wheel") {
            QJsonArray arguments = settings[u"parameters"].toArray();
            for (const TextMap named = toTextMap(settings[u"named_parameters"]); const QString &name : named.keys())
                arguments.append(u"--%1=%2"_s.arg(name, named[name]));
            request.insert(u"kind", u"wheel"_s);
            request.insert(u"arguments", arguments);
            request.insert(u"package", settings[u"package_name"].toString());
            request.insert(u"entry_point", settings[u"entry_point"].toString());
            return {};
        }
        if (m_task.type != u"sql")
            return unsupported(Tr::tr("a task of type %1").arg(m_task.kindKey()));
        if (!settings.contains(u"file"))
            return unsupported(Tr::tr("a SQL task's saved query, alert or dashboard"));
        m_plan.runsPython = false;
        request.insert(u"parameters", settings[u"parameters"].toObject());
        return setFile(u"sql"_s, settings[u"file"][u"path"], settings[u"file"].toObject());
    }

    Step setFile(const QString &kind, const QJsonValue &path, const QJsonObject &settings)
    {
        if (m_code.jobSettings.contains(u"git_source") && settings[u"source"] != u"WORKSPACE"_s)
            return unsupported(Tr::tr("code from the job's git_source"));
        const QString seen = seenPath(path.toString());
        if (seen.isEmpty())
            return unsupported(Tr::tr("code at %1").arg(path.toString()));
        m_plan.request.insert(u"kind", kind);
        m_plan.request.insert(u"path", seen);
        return {};
    }

    void describeCompute()
    {
        const QJsonObject &job = m_code.jobSettings;
        const QJsonObject &task = m_code.settings;
        const QJsonObject cluster = task[u"new_cluster"].toObject(
            entryWithKey(job[u"job_clusters"], u"job_cluster_key", task[u"job_cluster_key"])
                .value(u"new_cluster")
                .toObject());
        m_spec =
            entryWithKey(job[u"environments"], u"environment_key", task[u"environment_key"]).value(u"spec").toObject();
        const QString runtime = cluster[u"spark_version"].toString();
        const QString serverless = m_spec.value(u"environment_version").toString(m_spec.value(u"client").toString());
        m_plan.environment.pythonMinor = runtime.isEmpty() ? pythonOfServerless(serverless) : pythonOfRuntime(runtime);

        QJsonObject variables = cluster[u"spark_env_vars"].toObject();
        const bool isServerless = cluster.isEmpty() && !task.contains(u"existing_cluster_id");
        variables.insert(u"DATABRICKS_RUNTIME_VERSION",
                         runtime.isEmpty() ? u"client.%1.0"_s.arg(serverless.isEmpty() ? u"4"_s : serverless)
                                           : runtime.section(u'.', 0, 1));
        if (isServerless)
            variables.insert(u"IS_SERVERLESS", u"TRUE"_s);
        variables.insert(u"FLOWBENCH_SANDBOX_DATA", m_code.sandbox.dataFolder);
        variables.insert(u"FLOWBENCH_SANDBOX_WORKSPACE", m_code.sandbox.workspaceFolder);
        m_plan.request.insert(u"variables", variables);
        m_plan.request.insert(u"spark_conf", cluster[u"spark_conf"].toObject());
        if (cluster.contains(u"init_scripts"))
            m_plan.warnings.append(Tr::tr("A cluster's init scripts do not run locally."));
        if (m_spec.contains(u"base_environment"))
            m_plan.warnings.append(Tr::tr("The packages of a base environment are not installed locally."));
    }

    Step addLibraries()
    {
        QStringList dependencies = toTextList(m_spec.value(u"dependencies"));
        for (const QJsonArray libraries = m_code.settings[u"libraries"].toArray(); const auto &entry : libraries) {
            const QJsonObject library = entry.toObject();
            if (const QJsonValue repository = library[u"pypi"][u"repo"]; repository.isString())
                dependencies.append(u"--extra-index-url "_s + repository.toString());
            if (library.contains(u"pypi"))
                dependencies.append(library[u"pypi"][u"package"].toString());
            else if (library.contains(u"whl"))
                dependencies.append(library[u"whl"].toString());
            else if (library.contains(u"requirements"))
                dependencies.append(u"-r "_s + library[u"requirements"].toString());
            else
                m_plan.warnings.append(
                    Tr::tr("Libraries of kind '%1' are not installed locally.").arg(library.keys().value(0)));
        }
        for (const QString &dependency : dependencies) {
            if (Step added = addDependency(dependency.trimmed()); !added)
                return added;
        }
        return {};
    }

    Step addDependency(const QString &dependency)
    {
        static const QRegularExpression local(
            uR"(\A((?:-[rce]|--requirement|--constraint|--editable)[ =]\s*)?((?:/|dbfs:/).*?)(\[[\w ,.-]*\])?\z)"_s);
        const QRegularExpressionMatch match = local.match(dependency);
        if (!match.hasMatch()) {
            m_plan.environment.requirements.append(dependency);
            return {};
        }
        const QString file = realPath(seenPath(match.captured(2)));
        if (QFileInfo(file).isDir())
            return unsupported(Tr::tr("a dependency that is a folder (%1)").arg(dependency));
        if (!QFile::exists(file)) {
            return tl::unexpected(
                failedEnd(TaskEnd::Fault::Libraries,
                          Tr::tr("The library %1 is not among the bundle's files.").arg(match.captured(2))));
        }
        m_plan.environment.localFiles.append(file);
        m_plan.environment.requirements.append(
            match.captured(1) + QString::fromLatin1(QUrl::fromLocalFile(file).toEncoded()) + match.captured(3));
        return {};
    }

    [[nodiscard]] QString realPath(const QString &seen) const
    {
        // A bundle whose `artifact_path` is a volume has its wheels staged with its other files.
        const QString staged = m_code.sandbox.workspaceFile(seen);
        return QFile::exists(staged) ? staged : m_code.sandbox.realPath(seen);
    }

    const CodeTask &m_code;
    Task m_task;
    QJsonObject m_spec;
    TaskPlan m_plan;
};

} // namespace

tl::expected<TaskPlan, TaskEnd> planTask(const CodeTask &task)
{
    return Planner(task).plan();
}

TaskEnd failedEnd(TaskEnd::Fault fault, const QString &message)
{
    static const std::map<TaskEnd::Fault, QString> types{{TaskEnd::Fault::Code, u"ProcessCrashed"_s},
                                                         {TaskEnd::Fault::Libraries, u"LibraryInstallationError"_s},
                                                         {TaskEnd::Fault::Unsupported, u"NotSupportedLocally"_s},
                                                         {TaskEnd::Fault::Machine, u"CouldNotRun"_s}};
    return {fault, TaskError{types.at(fault), message}};
}

} // namespace flowbench
