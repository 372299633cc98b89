#include "core/model/bundle/project_environment.h"

#include "core/common/base/files.h"
#include "core/common/base/folders.h"
#include "core/common/base/tools.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace flowbench {

Result<QString> ensureProjectPython(const QString &folder, const ProgressSink &progress, const std::stop_token &stop)
{
    static const QRegularExpression projectTable(uR"(^\[project\])"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression developmentGroup(uR"(^\[dependency-groups\](?:\n(?!\[).*)*?\ndev\s*=)"_s,
                                                     QRegularExpression::MultilineOption);
    QString all;
    QStringList arguments{u"databricks-bundles"_s};
    for (const QString &name : QDir(folder).entryList({u"pyproject.toml"_s, u"requirements*.txt"_s}, QDir::Files)) {
        const QString text = QString::fromUtf8(readFile(folder + u'/' + name).value_or(QByteArray())).remove(u'\r');
        all += name + text;
        if (name.endsWith(u".txt") || text.contains(projectTable))
            arguments << u"-r"_s << name;
        if (text.contains(developmentGroup))
            arguments << u"--group=dev"_s;
    }
    // These are large or tied to one Python version. pyspark-client is enough for code that only imports Spark.
    const QByteArray excluded = "pyspark\ndatabricks-connect\n";
    if (all.contains(u"pyspark") || all.contains(u"databricks-connect"))
        arguments << u"pyspark-client"_s;

    const QByteArray digest = QCryptographicHash::hash(all.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    const QString environment = cacheFolder() + u"/projects/"_s + QString::fromLatin1(digest);
    const QString python = environment + u"/bin/python"_s;
    const auto runUv = [&](const QStringList &words) -> Result<> {
        const QString uv = TRY(ensureUv(progress, stop));
        TRY(runChecked({uv, words, folder, uvEnvironment()}, Tr::tr("Cannot install the project's requirements."),
                       stop));
        return {};
    };
    const auto fill = [&]() -> Result<> {
        if (progress)
            progress(Tr::tr("Installing the requirements of the bundle's Python code"));
        const QString excludes = environment + u"/excludes.txt"_s;
        const QString base = TRY(findPython());
        TRY(runUv({u"venv"_s, u"--no-project"_s, u"--allow-existing"_s, u"--python"_s, base, environment}));
        TRY(writeFile(excludes, excluded));
        return runUv(QStringList{u"pip"_s, u"install"_s, u"--python"_s, python, u"--excludes"_s, excludes} + arguments);
    };
    return fillCacheFolder(environment, fill, stop).map([&] { return python; });
}

} // namespace flowbench
