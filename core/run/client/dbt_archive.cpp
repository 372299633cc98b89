#include "core/run/client/dbt_archive.h"

#include "core/common/base/archives.h"

namespace flowbench {

namespace {

constexpr qint64 maxArchiveBytes = qint64(50) * 1024 * 1024;
constexpr qint64 maxUnpackedBytes = 10 * maxArchiveBytes;
constexpr qsizetype keptLogCharacters = qsizetype(256) * 1024;

} // namespace

Result<DbtResult> readDbtArchive(RestClient &rest, const QJsonValue &dbtOutput, const QString &projectPath)
{
    const QStringList wanted{u"target/run_results.json"_s, u"target/manifest.json"_s, u"logs/dbt.log"_s};
    const QByteArray bytes = TRY(rest.downloadSignedLink(QUrl(dbtOutput[u"artifacts_link"].toString()),
                                                         toTextMap(dbtOutput[u"artifacts_headers"]), maxArchiveBytes));
    const ArchiveFiles files = TRY(unpackArchive(bytes, wanted, maxUnpackedBytes));
    const QJsonValue results = parseJson(files.value(wanted[0])).value_or(QJsonValue())[u"results"];
    // A missing results file is normal: a command such as `dbt deps` writes none.
    if (!results.isArray() && files.contains(wanted[0]))
        return badInput(Tr::tr("Its %1 has no list of results.").arg(wanted[0]));
    const QJsonValue manifest = parseJson(files.value(wanted[1])).value_or(QJsonValue());
    DbtResult result{.log = QString::fromUtf8(files.value(wanted[2])).right(keptLogCharacters), .artifacts = files};
    for (const QJsonValue entry : results.toArray()) {
        DbtNode &node = result.nodes.emplaceBack(DbtNode::fromResult(entry));
        const QJsonValue known = manifest[node.id.startsWith(u"unit_test.") ? u"unit_tests"_s : u"nodes"_s][node.id];
        if (known.isObject() && known[u"package_name"] == manifest[u"metadata"][u"project_name"])
            node.path = projectPath + u'/' + known[u"original_file_path"].toString();
        if (node.compiledSql.isEmpty())
            node.compiledSql = known[u"compiled_code"].toString();
    }
    result.allPassed = !result.nodes.isEmpty() && std::ranges::all_of(std::as_const(result.nodes), &DbtNode::hasPassed);
    return result;
}

} // namespace flowbench
