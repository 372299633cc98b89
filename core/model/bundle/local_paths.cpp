#include "core/model/bundle/local_paths.h"

#include "core/common/base/nearest.h"
#include "core/model/bundle/draft.h"
#include "core/model/bundle/glob.h"
#include "core/model/bundle/notebooks.h"
#include "core/model/jobs/task_kind.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {

bool isLocalPath(const QString &path)
{
    static const QRegularExpression url(uR"(\A[A-Za-z][A-Za-z0-9+.-]*:)"_s);
    return !path.isEmpty() && !path.startsWith(u'/') && !path.contains(u"${") && !path.contains(url);
}

bool isLocalDependency(const QString &dependency)
{
    static const QRegularExpression requirement(
        uR"(\A[\w-]+\s?(\[.*\])?\s?(@.*|((==|!=|<=|>=|~=|<|>)\s?\d+(\.\d+)*(\.?[a-z]+\d*)*,?)*)\z)"_s);
    return isLocalPath(dependency) && !dependency.startsWith(u'-') && !dependency.contains(requirement);
}

namespace loading {
namespace {

enum class Wanted { Notebook, File, Folder, Anything };

class PathTranslator {
public:
    explicit PathTranslator(Draft &draft) : m_draft(draft), m_syncRoot(draft.bundle.syncRoot) {}

    void translateJob(Node &job)
    {
        if (job.contains(u"git_source"))
            return;
        tree::editTasks(job, [this](Node &task) {
            for (const TaskTraits &traits : allTaskTraits()) {
                using enum TaskTraits::Code;
                if (traits.code != None)
                    toWorkspace(task, traits.name + u"_task."_s + traits.codeField,
                                traits.code == Notebook ? Wanted::Notebook
                                : traits.code == File   ? Wanted::File
                                                        : Wanted::Folder);
            }
            tree::edit(task, u"libraries.*", [this](Node &library) { translateLibrary(library); });
        });
        for (const QStringView list :
             {u"environments.*.spec.dependencies.*", u"environments.*.spec.java_dependencies.*"})
            tree::edit(job, list, [this](Node &entry) { translateDependency(entry); });
    }

    void translatePipeline(Node &pipeline)
    {
        tree::edit(pipeline, u"libraries", [this](Node &libraries) { libraries = withGlobsExpanded(libraries); });
        toWorkspace(pipeline, u"libraries.*.notebook.path", Wanted::Notebook);
        toWorkspace(pipeline, u"libraries.*.file.path", Wanted::File);
        toWorkspace(pipeline, u"libraries.*.glob.include", Wanted::Anything);
        toWorkspace(pipeline, u"root_path", Wanted::Folder);
        tree::edit(pipeline, u"environment.dependencies.*", [this](Node &entry) { translateDependency(entry); });
    }

private:
    void toWorkspace(Node &parent, QStringView pattern, Wanted wanted)
    {
        tree::edit(parent, pattern, [&](Node &path) {
            path = Node::scalar(workspacePath(path.text(), path.location(), wanted), path.location());
        });
    }

    [[nodiscard]] QString fromSyncRoot(const QString &path, const SourceLocation &place) const
    {
        const QString relative = m_syncRoot.relativeFilePath(m_draft.absolute(path, place));
        return relative.isEmpty() ? u"."_s : relative;
    }

    /// Returns the workspace path for a local `path`. Returns `path` unchanged if it is not local, or after an error.
    QString workspacePath(const QString &path, const SourceLocation &place, Wanted wanted)
    {
        if (!isLocalPath(path))
            return path;
        QString relative = fromSyncRoot(path, place);
        if (relative == u".." || relative.startsWith(u"../")) {
            m_draft.error(Tr::tr("'%1' lies outside the synced folder. Add its folder to 'sync.paths'.").arg(path),
                          place);
            return path;
        }
        const std::pair key(relative, wanted);
        if (!m_faults.contains(key))
            m_faults.emplace(key, faultOf(QFileInfo(m_syncRoot.filePath(relative)), wanted));
        if (const QString &fault = m_faults.at(key); !fault.isEmpty()) {
            m_draft.error(u"'%1' %2"_s.arg(path, fault), place, u"missing-file"_s);
            return path;
        }
        if (wanted == Wanted::Notebook)
            relative.truncate(relative.lastIndexOf(u'.'));
        return relative == u"." ? m_draft.bundle.filePath : m_draft.bundle.filePath + u'/' + relative;
    }

    /// Returns the end of an error sentence about `file`, or an empty string if it is of the wanted kind.
    static QString faultOf(const QFileInfo &file, Wanted wanted)
    {
        if (wanted == Wanted::Anything)
            return {};
        if (!file.exists()) {
            for (const QString &extension : notebookExtensions()) {
                if (wanted == Wanted::Notebook && QFile::exists(file.filePath() + extension))
                    return Tr::tr("lacks its extension: write '%1'.").arg(file.fileName() + extension);
            }
            const QString advice =
                file.filePath().contains(u'\\')
                    ? u' ' + Tr::tr("Separate folders with /.")
                    : suggestion(file.fileName(), file.dir().entryList(QDir::AllEntries | QDir::NoDotAndDotDot));
            return Tr::tr("does not exist.") + advice;
        }
        if (file.isDir() != (wanted == Wanted::Folder))
            return file.isDir() ? Tr::tr("is a folder, not a file.") : Tr::tr("is a file, not a folder.");
        if (wanted == Wanted::Folder)
            return {};
        const QString whyNot = whyNotNotebook(file.filePath());
        if (wanted == Wanted::Notebook)
            return whyNot.isEmpty() ? QString() : Tr::tr("is not a notebook. %1").arg(whyNot);
        return whyNot.isEmpty() ? Tr::tr("is a notebook, and this field takes a plain file.") : QString();
    }

    void translateLibrary(Node &library)
    {
        toWorkspace(library, u"requirements", Wanted::File);
        for (const QStringView field : {u"whl", u"jar"}) {
            tree::edit(library, field, [this](Node &path) {
                if (isLocalPath(path.text()))
                    path = Node::scalar(fromSyncRoot(path.text(), path.location()), path.location());
            });
        }
    }

    void translateDependency(Node &dependency)
    {
        const QString text = dependency.text();
        const SourceLocation place = dependency.location();
        if (text.startsWith(u"-r ") || text.startsWith(u"-e ")) {
            dependency = Node::scalar(text.first(3) + workspacePath(text.mid(3).trimmed(), place, Wanted::File), place);
        } else if (isLocalDependency(text)) {
            static const QRegularExpression bound(u"[=<>;]"_s);
            if (text.contains(bound)) {
                m_draft.warn(Tr::tr("The Databricks CLI takes '%1' for a path. Put it in a requirements file, and "
                                    "name that with -r.")
                                 .arg(text),
                             place);
            }
            const QString relative = fromSyncRoot(text, place);
            dependency = Node::scalar(relative.startsWith(u"..") ? relative : u"./"_s + relative, place);
        }
    }

    Node withGlobsExpanded(const Node &libraries)
    {
        QList<Node> expanded;
        for (const Node &library : libraries.items()) {
            const QStringView field = library.contains(u"notebook") ? QStringView(u"notebook.path") : u"file.path";
            const Node path = tree::at(library, field);
            if (!isLocalPath(path.text()) || !isGlob(path.text())) {
                expanded.append(library);
                continue;
            }
            const QDir folder(m_draft.absolute({}, path.location()));
            const QStringList matches = expandGlob(folder.path(), path.text());
            if (matches.isEmpty())
                m_draft.error(Tr::tr("'%1' matches no file.").arg(path.text()), path.location(), u"missing-file"_s);
            for (const QString &match : matches) {
                expanded.append(library);
                tree::put(expanded.last(), field, Node::scalar(folder.relativeFilePath(match), path.location()));
            }
        }
        return Node::list(expanded, libraries.location());
    }

    Draft &m_draft;
    QDir m_syncRoot;
    std::map<std::pair<QString, Wanted>, QString> m_faults;
};

} // namespace

void translatePaths(Draft &draft)
{
    PathTranslator translator(draft);
    tree::edit(draft.config, u"resources.jobs.*", [&](Node &job) { translator.translateJob(job); });
    tree::edit(draft.config, u"resources.pipelines.*", [&](Node &pipeline) { translator.translatePipeline(pipeline); });
}

} // namespace loading
} // namespace flowbench
