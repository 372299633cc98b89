#include "core/workspace/data_api/workspace_tree.h"

#include "core/common/base/files.h"
#include "core/workspace/data_api/calls.h"
#include "core/workspace/data_api/confined_path.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>

#include <array>

namespace flowbench {
namespace {

struct Language {
    QString name;
    QString extension;
    QByteArray header;
};

const auto &languages()
{
    static const std::array all{Language{u"PYTHON"_s, u"py"_s, "# Databricks notebook source"},
                                Language{u"SQL"_s, u"sql"_s, "-- Databricks notebook source"},
                                Language{u"SCALA"_s, u"scala"_s, "// Databricks notebook source"},
                                Language{u"R"_s, u"r"_s, "# Databricks notebook source"}};
    return all;
}

bool hasHeader(const QByteArray &content, const Language &language)
{
    return content == language.header || content.startsWith(language.header + '\n')
           || content.startsWith(language.header + "\r\n");
}

/// Returns the notebook language of a file with this extension and content, or an empty string for a plain file.
QString languageOf(const QString &extension, const QByteArray &content)
{
    if (extension == u"ipynb") {
        const QJsonObject notebook = QJsonDocument::fromJson(content).object();
        const QJsonValue metadata = notebook[u"metadata"];
        const QString language = metadata[u"application/vnd.databricks.v1+notebook"][u"language"].toString(
            metadata[u"language_info"][u"name"].toString(u"python"_s));
        return notebook[u"cells"].isArray() ? language.toUpper() : QString();
    }
    const auto found = std::ranges::find(languages(), extension, &Language::extension);
    return found != languages().end() && hasHeader(content, *found) ? found->name : QString();
}

QString languageOf(const QFileInfo &info)
{
    constexpr qint64 headerBytes = 64;
    const QString extension = info.suffix().toLower();
    QFile file(info.filePath());
    if (!info.isFile() || info.completeBaseName().isEmpty() || !file.open(QIODevice::ReadOnly))
        return {};
    return languageOf(extension, extension == u"ipynb" ? file.readAll() : file.read(headerBytes));
}

QString withoutExtension(const QString &path)
{
    return path.left(path.lastIndexOf(u'.'));
}

/// Rewrites `import` into the file to store. Returns a notebook's extension, or an empty string for a plain file.
Result<QString> prepare(WorkspaceImport &import)
{
    if (import.format == u"AUTO" || import.format == u"RAW") {
        const QFileInfo name(import.path);
        const QString extension = name.suffix().toLower();
        if (name.completeBaseName().isEmpty() || languageOf(extension, import.content).isEmpty())
            return QString();
        import.path = withoutExtension(import.path);
        return extension;
    }
    if (import.format == u"JUPYTER") {
        if (languageOf(u"ipynb"_s, import.content).isEmpty())
            return badInput(u"The content is no Jupyter notebook: it must be JSON with a list of cells."_s);
        return u"ipynb"_s;
    }
    if (import.format != u"SOURCE")
        return notSupported(u"the import format %1"_s.arg(import.format));
    const auto language = std::ranges::find(languages(), import.language, &Language::name);
    if (language == languages().end())
        return badInput(u"The format SOURCE needs a language: PYTHON, SQL, SCALA or R."_s);
    if (import.content.startsWith("\xEF\xBB\xBF"))
        import.content.remove(0, 3);
    if (!hasHeader(import.content, *language))
        import.content.prepend(language->header + '\n');
    return language->extension;
}

tl::unexpected<Error> pathTaken(const QString &path)
{
    return alreadyExists(u"Path (%1) already exists."_s.arg(path));
}

} // namespace

Result<QString> WorkspaceTree::fileFor(const QString &path) const
{
    const QStringList steps = TRY(stepsOfPath(path));
    return confinedFile(m_root, steps.mid(steps.value(0) == u"Workspace" ? 1 : 0));
}

std::optional<WorkspaceObject> WorkspaceTree::objectNamed(const QString &path) const
{
    const Result<QString> base = fileFor(path);
    if (!base)
        return std::nullopt;
    if (const QFileInfo file(*base); file.isDir() || (file.isFile() && languageOf(file).isEmpty()))
        return WorkspaceObject{path, file};
    static const QStringList extensions = u".ipynb .py .sql .scala .r .IPYNB .PY .SQL .SCALA .R"_s.split(u' ');
    for (const QString &extension : extensions) {
        const QFileInfo named(*base + extension);
        if (named.isSymLink() && !fileFor(path + extension))
            continue;
        if (const QString language = languageOf(named); !language.isEmpty())
            return WorkspaceObject{path, named, language};
    }
    return std::nullopt;
}

Result<WorkspaceObject> WorkspaceTree::find(const QString &path) const
{
    const QString file = TRY(fileFor(path));
    const QString clean = QDir::cleanPath(path);
    if (const std::optional<WorkspaceObject> object = objectNamed(clean))
        return *object;
    if (const QString language = languageOf(QFileInfo(file)); !language.isEmpty())
        return WorkspaceObject{withoutExtension(clean), QFileInfo(file), language};
    return fail(Error::Kind::NotFound, u"Path (%1) doesn't exist."_s.arg(path));
}

QList<WorkspaceObject> WorkspaceTree::children(const WorkspaceObject &directory) const
{
    QList<WorkspaceObject> objects;
    const auto shown = QDir::Dirs | QDir::Files | QDir::Hidden | QDir::NoDotAndDotDot;
    for (const QFileInfo &file : QDir(directory.file.filePath()).entryInfoList(shown, QDir::Name)) {
        const QString path = QDir::cleanPath(directory.path + u'/' + file.fileName());
        if (file.isSymLink() && !fileFor(path))
            continue;
        const QString language = languageOf(file);
        objects.append({language.isEmpty() ? path : withoutExtension(path), file, language});
    }
    return objects;
}

Result<> WorkspaceTree::makeDirectories(const QString &path) const
{
    const QString folder = TRY(fileFor(path));
    for (QString above = QDir::cleanPath(path); above != u"/"; above = QFileInfo(above).path()) {
        if (const std::optional<WorkspaceObject> object = objectNamed(above))
            return object->file.isDir() ? makeFolder(folder) : pathTaken(above);
    }
    return makeFolder(folder);
}

Result<> WorkspaceTree::add(WorkspaceImport import) const
{
    TRY(fileFor(import.path));
    import.path = QDir::cleanPath(import.path);
    const QString extension = TRY(prepare(import));
    const QString parent = QFileInfo(import.path).path();
    if (QFileInfo(fileFor(parent).value_or(QString())).isDir())
        return write(import, extension);
    if (!import.makesParents)
        return fail(Error::Kind::NotFound, u"The parent folder (%1) does not exist."_s.arg(parent));
    return makeDirectories(parent).and_then([&] { return write(import, extension); });
}

Result<> WorkspaceTree::write(const WorkspaceImport &import, const QString &extension) const
{
    const std::optional<WorkspaceObject> old = objectNamed(import.path);
    if (old && (old->file.isDir() || !import.overwrites))
        return pathTaken(import.path);
    const QString base = TRY(fileFor(import.path));

    QString target = base;
    if (!extension.isEmpty()) {
        const auto isFree = [](const QFileInfo &file) {
            return !file.isSymLink() && (!file.exists() || !languageOf(file).isEmpty());
        };
        target += u'.' + (isFree(QFileInfo(base + u'.' + extension)) ? extension : extension.toUpper());
        if (!isFree(QFileInfo(target)))
            return pathTaken(import.path + u'.' + extension);
    } else if (const QFileInfo file(target); !languageOf(file).isEmpty()) {
        if (!QFile::rename(target, withoutExtension(target) + u'.' + file.suffix().toUpper()))
            return pathTaken(import.path);
    }
    TRY(writeFile(target, import.content));
    return old && old->file.filePath() != target ? discardTree(old->file.filePath()) : Result<>();
}

Result<> WorkspaceTree::remove(const QString &path, bool recursive) const
{
    const WorkspaceObject object = TRY(find(path));
    const QString file = object.file.filePath();
    if (file == m_root)
        return failWithCode(Error::Kind::BadInput, u"DIRECTORY_PROTECTED"_s, u"The root cannot be deleted."_s);
    if (object.file.isDir() && !recursive && !children(object).isEmpty())
        return failWithCode(Error::Kind::BadInput, u"DIRECTORY_NOT_EMPTY"_s, u"Folder (%1) is not empty."_s.arg(path));
    return discardTree(file);
}

} // namespace flowbench
