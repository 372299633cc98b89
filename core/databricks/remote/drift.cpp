#include "core/databricks/remote/drift.h"

#include "core/common/base/files.h"
#include "core/databricks/remote/settings_changes.h"
#include "core/model/bundle/glob.h"
#include "core/model/bundle/synced_files.h"
#include "core/model/bundle/tree.h"
#include "core/model/jobs/job.h"
#include "core/run/deploy/libraries.h"
#include "core/run/deploy/workspace_files.h"

#include <QDir>

namespace flowbench {
namespace {

constexpr int mostDownloads = 16;
constexpr qint64 mostComparedBytes = qint64{1024} * 1024;
constexpr qsizetype mostNamed = 5;

QString someOf(const QStringList &names)
{
    const QString first = names.mid(0, mostNamed).join(u", ");
    return names.size() > mostNamed ? Tr::tr("%1 and %2 more").arg(first, QString::number(names.size() - mostNamed))
                                    : first;
}

/// Returns a dotted path that names a task, parameter or cluster by its key instead of its list index.
QString fieldName(const QJsonObject &settings, const JsonPath &path)
{
    QStringList steps;
    QJsonValue value = settings;
    for (const QString &step : path) {
        const QString field = value.isArray() ? keyFieldOf(steps.last(), value.toArray()) : QString();
        value = value.isArray() ? value[step.toInt()] : value[step];
        steps.append(field.isEmpty() ? step : value[field].toString());
    }
    return steps.join(u'.');
}

QStringList settingsWarnings(const Bundle &bundle, const ResourceIds &ids, const QList<Resource> &deployed)
{
    QStringList warnings;
    for (const Resource &resource : deployed) {
        QJsonObject written = withReferencesResolved(bundle.resourceSettings(resource.kind, resource.key), bundle, ids);
        if (written.isEmpty())
            warnings.append(Tr::tr("'%1' is deployed, but no longer in the bundle.").arg(resource.key));
        // These fields only control the deploy, or the workspace rewrites them, so they are not compared.
        for (const QString &field :
             u"file_path parent_path format allow_duplicate_names cascade_on_destroy"_s.split(u' '))
            written.remove(field);
        QStringList fields;
        const QList<JsonPath> paths = differences(written, withReferencesResolved(resource.settings, bundle, ids));
        for (const JsonPath &path : paths)
            fields.append(fieldName(written, path));
        if (!paths.isEmpty()) {
            const SourceLocation place =
                bundle.locate(JsonPath{u"resources"_s, resource.kind, resource.key} + paths.first());
            warnings.append(Tr::tr("%1: '%2' is deployed with other settings, and runs with those: %3.")
                                .arg(place.text(), resource.key, someOf(fields)));
        }
    }
    return warnings;
}

/// Normalizes content, since a workspace returns a notebook with its own line endings and trailing white space.
QByteArray comparable(QByteArray content)
{
    return content.replace("\r\n", "\n").trimmed();
}

class FileDrift {
public:
    FileDrift(RestClient &rest, const Bundle &bundle, qint64 deployedMs)
        : m_rest(rest), m_bundle(bundle), m_deployedMs(deployedMs)
    {
    }

    /// `code` lists the tasks' own files, which are compared at any age: another checkout may have been deployed.
    [[nodiscard]] Result<> addSynced(const QStringList &files, const std::optional<QStringList> &deployed,
                                     const QStringList &code)
    {
        QSet<QString> unmatched = deployed ? QSet(deployed->begin(), deployed->end()) : QSet<QString>();
        QStringList newer;
        QStringList older;
        for (const QString &file : files) {
            if (deployed && !unmatched.remove(nameOf(file)))
                m_missing.append(nameOf(file));
            else if (isNewer(file))
                newer.insert(code.contains(file) ? 0 : newer.size(), file);
            else if (code.contains(file))
                older.append(file);
        }
        m_removed = unmatched.values();
        m_removed.sort();
        for (const QString &file : newer + older) {
            TRY(compare(file));
        }
        return {};
    }

    void addWheels(const QStringList &patterns)
    {
        for (const QString &pattern : patterns) {
            for (const QString &file : withoutOlderWheels(expandGlob(m_bundle.syncRoot, pattern))) {
                if (QFileInfo(file).isFile() && isNewer(file) && !m_wheels.contains(nameOf(file)))
                    m_wheels.append(nameOf(file));
            }
        }
    }

    [[nodiscard]] QStringList warnings() const
    {
        QStringList warnings;
        const auto add = [&](const QStringList &files, const QString &sentence) {
            if (!files.isEmpty())
                warnings.append(sentence.arg(someOf(files)));
        };
        add(m_different, Tr::tr("These local files differ from the deployed ones, which the run uses: %1."));
        add(m_newer, Tr::tr("These local files are newer than the deployed ones, which the run uses: %1."));
        add(m_wheels, Tr::tr("These local libraries are newer than the deployed ones, which the run uses: %1."));
        add(m_missing, Tr::tr("These local files are not deployed: %1."));
        add(m_removed, Tr::tr("These deployed files are no longer in the bundle: %1."));
        return warnings;
    }

private:
    [[nodiscard]] QString nameOf(const QString &file) const { return QDir(m_bundle.syncRoot).relativeFilePath(file); }

    [[nodiscard]] bool isNewer(const QString &file) const
    {
        return QFileInfo(file).lastModified().toMSecsSinceEpoch() > m_deployedMs;
    }

    /// A fresh checkout makes every file newer, so the contents decide where they can.
    [[nodiscard]] Result<> compare(const QString &file)
    {
        const QString name = nameOf(file);
        const bool isComparable = !file.endsWith(u".ipynb") && QFileInfo(file).size() <= mostComparedBytes;
        if (!isComparable || ++m_downloads > mostDownloads) {
            if (isNewer(file))
                m_newer.append(name);
            return {};
        }
        const Result<QByteArray> deployed = downloadFile(m_rest, uploadedPath(m_bundle.filePath + u'/' + name, file));
        if (!deployed)
            return unlessMissing(deployed).map([&] { m_missing.append(name); });
        if (readFile(file).map(comparable) != comparable(*deployed))
            m_different.append(name);
        return {};
    }

    RestClient &m_rest;
    const Bundle &m_bundle;
    qint64 m_deployedMs;
    int m_downloads = 0;
    QStringList m_different;
    QStringList m_newer;
    QStringList m_wheels;
    QStringList m_missing;
    QStringList m_removed;
};

Result<QStringList> fileWarnings(RestClient &rest, const Bundle &bundle, const QList<Resource> &deployed,
                                 const std::stop_token &stop)
{
    const qint64 deployedMs = TRY(readDeployTime(rest, bundle));
    FileDrift drift(rest, bundle, deployedMs);
    QStringList code;
    for (const Resource &resource : deployed) {
        drift.addWheels(localLibraries(bundle.resourceSettings(resource.kind, resource.key)));
        const Job job(resource.settings);
        for (const Task *task : job.tasksAndBodies())
            code.append(bundle.localFile(task->codePath()));
    }
    const std::optional<QStringList> files = TRY(readSyncedFiles(rest, bundle));
    TRY(drift.addSynced(syncedFiles(bundle, stop), files, code));
    return drift.warnings();
}

} // namespace

Result<QStringList> driftWarnings(RestClient &rest, const Bundle &bundle, const DeploymentRecord &record,
                                  const QList<Resource> &deployed, const std::stop_token &stop)
{
    QStringList warnings = settingsWarnings(bundle, record.ids, deployed);
    const QString commit = tree::at(*bundle.config, u"bundle.git.commit").text();
    if (!commit.isEmpty() && !record.commit.isEmpty() && commit != record.commit) {
        constexpr qsizetype shown = 10;
        warnings.append(Tr::tr("The deploy was made from the commit %1, and this folder is at %2.")
                            .arg(record.commit.left(shown), commit.left(shown)));
    }
    const Result<QStringList> files = fileWarnings(rest, bundle, deployed, stop);
    if (stop.stop_requested())
        return cancelled();
    // A user who may run a job is not always allowed to read its files, so this is only a warning.
    if (!files)
        warnings.append(
            Tr::tr("The local files could not be compared with the deployed ones. %1").arg(files.error().message));
    return warnings + files.value_or(QStringList());
}

} // namespace flowbench
