#include "core/run/runner/code_changes.h"

#include "core/model/bundle/notebooks.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {

namespace {

/// Returns a pattern that matches code which imports, runs or names the file.
QRegularExpression mentionOf(const QString &path)
{
    const QFileInfo file(path);
    const QString stem =
        QRegularExpression::escape(file.baseName() == u"__init__" ? file.dir().dirName() : file.completeBaseName());
    return QRegularExpression(uR"(^(?=.*(\bimport\b|%run|\brun\()).*\b%1\b|/%1\b|\b%2\b)"_s.arg(
                                  stem, QRegularExpression::escape(file.fileName())),
                              QRegularExpression::MultilineOption);
}

QSet<QString> withDependentFiles(QSet<QString> files, const KeptFiles &code)
{
    // Above this many files, as after a branch switch, searching takes longer than running, so all sources count.
    constexpr qsizetype mostFollowed = 50;
    static const QRegularExpression source(uR"(\.(py|ipynb|sql)\z)"_s);
    // Code that computes the name of what it loads may use any file.
    static const QRegularExpression computed(
        uR"(\b(import_module|__import__|notebook\.run|run_path|run_module)\((?!\s*["'][^"']*["']\s*[,)])|\bexec\()"_s);
    for (QStringList pending = files.values(); !pending.isEmpty();) {
        const QRegularExpression mention = mentionOf(pending.takeLast());
        for (const auto &[kept, content] : code.asKeyValueRange()) {
            const QString path = kept.sliced(keptCodeFolder.size());
            if (!files.contains(path) && path.contains(source)
                && (files.size() > mostFollowed || QString::fromUtf8(content).contains(mention)
                    || QString::fromUtf8(content).contains(computed))) {
                files.insert(path);
                pending.append(path);
            }
        }
    }
    return files;
}

} // namespace

QString codeFileOf(const Task &task, const RunOrigin &origin)
{
    const QString path = QDir(origin.filePath).relativeFilePath((task.body ? *task.body : task).codePath());
    for (const QString &extension : QStringList{QString()} + notebookExtensions()) {
        if (origin.codeDigests.contains(path + extension))
            return path + extension;
    }
    return {};
}

QSet<QString> changedTasks(const RunOrigin &earlier, const RunOrigin &current, const KeptFiles &code)
{
    QSet<QString> files;
    for (const QString &path : earlier.codeDigests.keys() + current.codeDigests.keys()) {
        if (earlier.codeDigests[path] != current.codeDigests[path] && !path.endsWith(u".md"))
            files.insert(path);
    }
    const Job before(earlier.settings);
    const Job job(current.settings);
    const QSet<QString> affected = withDependentFiles(files, code);
    for (const Task &task : job.tasks())
        files.remove(codeFileOf(task, current));

    // The settings of a wheel, pipeline, dbt or Run Job task do not show which files it uses.
    const auto mayUseAnyFile = [](const Task &task) {
        const TaskTraits &traits = task.traits();
        return traits.code != TaskTraits::Code::Notebook && traits.code != TaskTraits::Code::File && !task.isCondition()
               && traits.standInReason.isEmpty();
    };
    const bool otherChanged = !files.isEmpty() || earlier.resources != current.resources;
    QSet<QString> keys;
    for (const Task &task : job.tasks()) {
        const Task *same = before.taskForKey(task.key);
        if (!same || same->settings != task.settings || affected.contains(codeFileOf(task, current))
            || (otherChanged && mayUseAnyFile(task.body ? *task.body : task)))
            keys.insert(task.key);
    }
    return keys;
}

bool inputsDiffer(const RunOrigin &earlier, const RunOrigin &current)
{
    const auto withoutTasks = [](QJsonObject settings) {
        settings.remove(u"tasks");
        return settings;
    };
    return earlier.parameters.first() != current.parameters.first()
           || withoutTasks(earlier.settings) != withoutTasks(current.settings);
}

} // namespace flowbench
