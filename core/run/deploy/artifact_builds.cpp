#include "core/run/deploy/artifact_builds.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/tools.h"
#include "core/common/runtime/python_helper.h"
#include "core/common/runtime/runtime_files.h"
#include "core/model/bundle/synced_files.h"
#include "core/model/bundle/tree.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace flowbench {
namespace {

struct Build {
    QString name;
    QString command;
    QString folder;
    SourceLocation location;
};

bool isLibrary(const QString &file)
{
    return file.endsWith(u".whl") || file.endsWith(u".jar");
}

/// Writes shell scripts that fetch a build tool through uv when it is first called.
Result<> writeToolLaunchers(const QString &folder)
{
    for (const QString &tool : {u"poetry"_s, u"hatch"_s, u"pdm"_s, u"flit"_s}) {
        const QString file = folder + u'/' + tool;
        TRY(writeFile(file, "#!/bin/sh\nexec uv tool run " + tool.toUtf8() + " \"$@\"\n"));
        QFile::setPermissions(file, QFile::permissions(file) | QFile::ExeOwner);
    }
    return {};
}

/// Returns the PATH for a build: uv and a Python with the packages that the usual build commands import, then the
/// user's own PATH, then launchers for the tools that are still missing.
Result<QString> ensureBuildTools(const ProgressSink &progress, const std::stop_token &stop)
{
    const QString uv = TRY(ensureUv(progress, stop));
    const QString python = TRY(findPython());
    const QString folder = cacheFolder() + u"/tools/build-1"_s;
    const auto runUv = [&](const QStringList &arguments) {
        return runChecked({uv, arguments, folder, uvEnvironment()},
                          Tr::tr("Cannot install the tools that build wheels."), stop);
    };
    const auto install = [&]() -> Result<> {
        TRY(runUv({u"venv"_s, u"--no-project"_s, u"--python"_s, python, u"venv"_s}));
        TRY(runUv(
            {u"pip"_s, u"install"_s, u"--python"_s, u"venv"_s, u"pip"_s, u"setuptools"_s, u"wheel"_s, u"build"_s}));
        return writeToolLaunchers(folder + u"/launchers"_s);
    };
    TRY(fillCacheFolder(folder, install, stop));
    return u"%1/venv/bin:%2:%3:%1/launchers"_s.arg(folder, QFileInfo(uv).path(), qEnvironmentVariable("PATH"));
}

class Builder {
public:
    Builder(const Bundle &bundle, QList<Build> builds, const ProgressSink &progress, std::stop_token stop)
        : m_builds(std::move(builds)), m_progress(progress), m_stop(std::move(stop)), m_base(bundle.syncRoot),
          m_bundleName(bundle.name)
    {
        m_sources = unignoredFiles(bundle.root, m_stop) + syncedFiles(bundle, m_stop);
        for (const Build &build : m_builds) {
            if (build.folder != bundle.root)
                m_sources += unignoredFiles(build.folder, m_stop);
            while (!(build.folder + u'/').startsWith(m_base.path() + u'/') && !m_base.isRoot())
                m_base.cdUp();
        }
        // A deploy empties dist/ before it builds, and no build reads a scenario.
        m_sources.removeIf([](const QString &file) {
            return file.endsWith(u".flowbench.yml") || (isLibrary(file) && QFileInfo(file).path().endsWith(u"/dist"));
        });
        m_sources.sort();
        m_sources.removeDuplicates();
    }

    Result<TextMap> products()
    {
        const QJsonValue known = readFile(inputsFile()).and_then(parseJson).value_or(QJsonValue());
        if (known.isObject() && isCacheFolderFilled(folderFor(known)))
            return productsIn(folderFor(known));
        const QString folder = folderFor({});
        if (m_stop.stop_requested())
            return cancelled();
        TRY(fillCacheFolder(folder, [&] { return buildInto(folder); }, m_stop));
        return keepByInputs(folder).map([this](const QString &kept) { return productsIn(kept); });
    }

private:
    [[nodiscard]] QByteArray commands() const
    {
        QByteArray all;
        for (const Build &build : m_builds)
            all += (build.command + u'\n' + m_base.relativeFilePath(build.folder)).toUtf8() + '\0';
        return all;
    }

    /// Returns the file that lists the last build's inputs. A stale list costs a rebuild, but never a wrong wheel.
    [[nodiscard]] QString inputsFile() const
    {
        return u"%1/artifacts/inputs-%2.json"_s.arg(cacheFolder(), cacheKey(m_bundleName.toUtf8() + commands()));
    }

    /// Returns the cache folder, named by a hash of the files in `inputs`, or of all sources if `inputs` is null.
    [[nodiscard]] QString folderFor(const QJsonValue &inputs) const
    {
        const auto isIn = [](const QString &name, const QStringList &places) {
            return std::any_of(places.begin(), places.end(),
                               [&](const QString &place) { return (name + u'/').startsWith(place + u'/'); });
        };
        static const QRegularExpression changesTheBuild(
            uR"((\A|/)(__init__\.py|pyproject\.toml|setup\.(py|cfg)|MANIFEST\.in|hatch\.toml)\z)"_s);
        const QStringList contents = toTextList(inputs[u"contents"]);
        const QStringList listings = toTextList(inputs[u"listings"]);
        QCryptographicHash hash(QCryptographicHash::Sha256);
        hash.addData(commands() + compactJson(inputs));
        for (const QString &path : m_sources) {
            const QString name = m_base.relativeFilePath(path);
            if (QFile file(path); (!inputs.isObject() || isIn(name, contents)) && file.open(QIODevice::ReadOnly)) {
                hash.addData(name.toUtf8() + '\0' + QByteArray::number(file.size()) + '\0');
                hash.addData(&file);
            } else if (name.contains(changesTheBuild) || (name.endsWith(u".py") && isIn(name, listings))) {
                hash.addData(name.toUtf8() + '\0');
            }
        }
        return cacheFolder() + u"/artifacts/"_s + QString::fromLatin1(hash.result().toHex().left(24));
    }

    /// Copies the products to a cache folder keyed only by their inputs, which survives other edits, and returns it.
    [[nodiscard]] Result<QString> keepByInputs(const QString &built) const
    {
        TextMap builds;
        for (const Build &build : m_builds)
            builds[QDir::cleanPath(u"./"_s + m_base.relativeFilePath(build.folder))] += build.command + u'\n';
        QJsonArray files;
        for (const QString &path : m_sources)
            files.append(m_base.relativeFilePath(path));
        const QJsonObject question{{u"base"_s, m_base.path()},
                                   {u"files"_s, files},
                                   {u"builds"_s, toJsonObject(builds)},
                                   {u"products"_s, QJsonArray::fromStringList(productsIn(built).values())}};
        const QJsonValue inputs =
            runPythonHelper(u"wheel_sources"_s, QJsonArray{question}, m_stop).value_or(QJsonValue()).toArray().at(0);
        // A file that was saved during the build must not be taken for one that is in the wheel.
        if (!inputs.isObject() || folderFor({}) != built)
            return built;
        const QString kept = folderFor(inputs);
        TRY(fillCacheFolder(kept, [&] { return copyLibraries(built, kept); }, m_stop));
        TRY(writeFile(inputsFile(), compactJson(inputs)));
        return kept;
    }

    [[nodiscard]] TextMap productsIn(const QString &folder) const
    {
        TextMap files;
        for (const QString &relative : librariesIn(folder))
            files.insert(m_base.filePath(relative), folder + u'/' + relative);
        return files;
    }

    static Result<> copyLibraries(const QString &from, const QString &to)
    {
        for (const QString &relative : librariesIn(from))
            TRY(copyFile(from + u'/' + relative, to + u'/' + relative));
        return {};
    }

    static QStringList librariesIn(const QString &folder)
    {
        QStringList found;
        QDirIterator files(folder, {u"*.whl"_s, u"*.jar"_s}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext())
            found.append(QDir(folder).relativeFilePath(files.next()));
        return found;
    }

    Result<> buildInto(const QString &folder)
    {
        const QString tools = TRY(ensureBuildTools(m_progress, m_stop));
        for (const Build &build : m_progress ? m_builds : QList<Build>())
            m_progress(Tr::tr("Building %1").arg(build.name));
        return withCacheFirst([&](QProcessEnvironment environment) {
            environment.insert(u"PATH"_s, tools);
            environment.insert(u"POETRY_VIRTUALENVS_IN_PROJECT"_s, u"true"_s); // Deleted along with the copy.
            return buildInCopy(folder, environment);
        });
    }

    [[nodiscard]] Result<> buildInCopy(const QString &folder, const QProcessEnvironment &environment) const
    {
        const QTemporaryDir copy;
        for (const QString &file : m_sources) {
            TRY(copyFile(file, copy.filePath(m_base.relativeFilePath(file))));
        }
        for (const Build &build : m_builds) {
            TRY(run(build, copy.filePath(m_base.relativeFilePath(build.folder)), environment));
        }
        return copyLibraries(copy.path(), folder);
    }

    [[nodiscard]] Result<> run(const Build &build, const QString &folder, const QProcessEnvironment &environment) const
    {
        if (!QFileInfo(folder).isDir()) {
            return badInput(Tr::tr("The folder of the artifact '%1', %2, has no files.").arg(build.name, build.folder),
                            build.location);
        }
        const CommandResult result =
            TRY(runCommand({u"bash"_s, {u"-e"_s, u"-c"_s, build.command}, folder, environment}, m_stop));
        if (result.exitCode == 0)
            return {};
        return badInput(Tr::tr("The build of the artifact '%1' failed with exit code %2.\n%3")
                            .arg(build.name, QString::number(result.exitCode), result.output.trimmed()),
                        build.location);
    }

    QList<Build> m_builds;
    const ProgressSink &m_progress;
    std::stop_token m_stop;
    QDir m_base; ///< The common ancestor of the sync root and every artifact's folder.
    QString m_bundleName;
    QStringList m_sources;
};

} // namespace

Result<TextMap> buildArtifacts(const Bundle &bundle, const ProgressSink &progress, const std::stop_token &stop)
{
    QList<Build> builds;
    for (const auto &[key, artifact] : (*bundle.config)[u"artifacts"].entries()) {
        if (tree::isSet(artifact[u"build"])) {
            builds.append({key.text(), artifact[u"build"].text(), artifact[u"path"].text(),
                           bundle.locate({u"artifacts"_s, key.text(), u"build"_s})});
        }
    }
    if (builds.isEmpty())
        return TextMap();
    std::sort(builds.begin(), builds.end(), [](const Build &a, const Build &b) { return a.name < b.name; });
    return Builder(bundle, builds, progress, stop).products();
}

} // namespace flowbench
