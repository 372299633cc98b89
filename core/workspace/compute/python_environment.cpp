#include "core/workspace/compute/python_environment.h"

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/tools.h"
#include "core/runtime/runtime_files.h"

#include <QDir>
#include <QFileInfo>
#include <QTextStream>
#include <QUrl>

#include <filesystem>

namespace flowbench {
namespace {

// The environment brings the one PySpark that matches the engine, and each of these would overwrite it.
constexpr auto excludedPackages = "pyspark\ndatabricks-connect\n";

PythonEnvironment environmentFor(const Python &python, const QByteArray &extras)
{
    const QByteArray identity = python.program.toUtf8() + '\0' + runtimeFile(u"python/requirements.txt"_s) + extras;
    return {cacheFolder() + u"/environments/"_s + cacheKey(identity), python.minor};
}

/// Says what is in the files, and in those that they name in turn, but not where they are: each run stages its own.
QByteArray contentOf(const QStringList &files, QSet<QString> &seen)
{
    QByteArray digests;
    for (const QString &file : files) {
        if (!QFileInfo(file).isFile() || seen.contains(file))
            continue;
        seen.insert(file);
        const QByteArray content = readFile(file).value_or(QByteArray());
        digests += cacheKey(content).toLatin1();
        if (file.endsWith(u".whl") || file.endsWith(u".gz") || file.endsWith(u".zip"))
            continue;
        QStringList named = QTextStream(content).readAll().simplified().split(u' ');
        for (QString &word : named)
            word = QDir::cleanPath(QFileInfo(file).dir().filePath(word));
        digests += contentOf(named, seen);
    }
    return digests;
}

QByteArray identityOf(const EnvironmentSpec &spec)
{
    QString lines = spec.requirements.join(u'\n');
    for (const QString &file : spec.localFiles)
        lines.replace(QString::fromLatin1(QUrl::fromLocalFile(file).toEncoded()), QFileInfo(file).fileName());
    QSet<QString> seen;
    return lines.toUtf8() + contentOf(spec.localFiles, seen);
}

class Installer {
public:
    Installer(Python python, const ProgressSink &progress, std::stop_token stop)
        : m_python(std::move(python)), m_progress(progress), m_stop(std::move(stop))
    {
    }

    [[nodiscard]] Result<> fillPlain(const PythonEnvironment &environment) const
    {
        m_progress(Tr::tr("Installing the Python environment of tasks (about 150 MB, once)"));
        return create(environment).and_then([&] {
            return install(
                environment,
                {u"--no-deps"_s, u"--compile-bytecode"_s, u"-r"_s, runtimeFolder() + u"/python/requirements.txt"_s},
                Tr::tr("Cannot install the Python environment of tasks."));
        });
    }

    /// As on the platform, packages are added to what is there, and replace only what they conflict with.
    [[nodiscard]] Result<> fillExtended(const PythonEnvironment &environment, const PythonEnvironment &plain,
                                        const EnvironmentSpec &spec) const
    {
        m_progress(Tr::tr("Installing the task's libraries"));
        const QString requirements = environment.folder + u"/requirements.txt"_s;
        const QString excludes = environment.folder + u"/excludes.txt"_s;
        return create(environment)
            .and_then([&] { return linkPackages(plain, environment); })
            .and_then([&] { return writeFile(requirements, spec.requirements.join(u'\n').toUtf8()); })
            .and_then([&] { return writeFile(excludes, excludedPackages); })
            .and_then([&] {
                QStringList arguments{u"-r"_s, requirements, u"--excludes"_s, excludes};
                // uv knows a local wheel by its path and time, and a later run may stage other content there.
                for (const QString &file : spec.localFiles) {
                    if (file.endsWith(u".whl"))
                        arguments << u"--refresh-package"_s << QFileInfo(file).fileName().section(u'-', 0, 0);
                }
                return install(environment, arguments, Tr::tr("Cannot install the task's libraries."))
                    .map_error([](Error error) {
                        error.kind = error.kind == Error::Kind::Unavailable ? Error::Kind::BadInput : error.kind;
                        return error;
                    });
            });
    }

private:
    [[nodiscard]] Result<> runUv(const QStringList &arguments, const QString &folder, const QString &failure) const
    {
        const auto report = [this](const QString &line) {
            if (line.startsWith(u"Downloading") || line.startsWith(u"Building"))
                m_progress(line);
        };
        return ensureUv(m_progress, m_stop)
            .and_then([&](const QString &uv) {
                return runChecked({uv, arguments, folder, uvEnvironment(), report}, failure, m_stop);
            })
            .map([](const QString &) {});
    }

    [[nodiscard]] Result<> create(const PythonEnvironment &environment) const
    {
        return runUv(
            {u"venv"_s, u"--no-project"_s, u"--allow-existing"_s, u"--python"_s, m_python.program, environment.folder},
            cacheFolder(), Tr::tr("Cannot create a Python environment."));
    }

    [[nodiscard]] Result<> install(const PythonEnvironment &environment, const QStringList &arguments,
                                   const QString &failure) const
    {
        return runUv(QStringList{u"pip"_s, u"install"_s, u"--python"_s, environment.program()} + arguments,
                     environment.folder, failure);
    }

    /// Hard links bring the compiled bytecode along and take no room. uv replaces files, and never edits one.
    static Result<> linkPackages(const PythonEnvironment &from, const PythonEnvironment &to)
    {
        namespace fs = std::filesystem;
        const fs::path target = QDir(to.folder + u"/lib"_s).filesystemPath();
        std::error_code error;
        fs::remove_all(target, error);
        fs::copy(QDir(from.folder + u"/lib"_s).filesystemPath(), target,
                 fs::copy_options::recursive | fs::copy_options::create_hard_links, error);
        if (error)
            return fail(Error::Kind::Io,
                        Tr::tr("Cannot fill %1: %2").arg(to.folder, QString::fromStdString(error.message())));
        return {};
    }

    Python m_python;
    const ProgressSink &m_progress;
    std::stop_token m_stop;
};

} // namespace

Result<PythonEnvironment> ensureEnvironment(const EnvironmentSpec &spec, const ProgressSink &progress,
                                            const std::stop_token &stop)
{
    const Result<Python> python =
        unpackRuntime().and_then([&] { return choosePython(spec.pythonMinor, progress, stop); });
    if (!python)
        return fail(python.error());
    const Installer installer(*python, progress, stop);
    const PythonEnvironment plain = environmentFor(*python, {});
    const PythonEnvironment wanted = environmentFor(*python, identityOf(spec));
    return fillCacheFolder(
               plain.folder, [&] { return installer.fillPlain(plain); }, stop)
        .and_then([&] {
            return fillCacheFolder(wanted.folder, [&] { return installer.fillExtended(wanted, plain, spec); }, stop);
        })
        .map([&] { return wanted; });
}

bool isPlainEnvironmentInstalled()
{
    const std::optional<Python> python = chosenPython(defaultPythonMinor);
    return python && isCacheFolderFilled(environmentFor(*python, {}).folder);
}

} // namespace flowbench
