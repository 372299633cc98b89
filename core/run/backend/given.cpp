#include "core/run/backend/given.h"

#include "core/common/base/files.h"
#include "core/run/backend/secrets.h"
#include "core/model/scenario/values.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QRegularExpression>

namespace flowbench {
namespace {

using yaml::Node;

constexpr qint64 maxTableMegabytes = 100;

Result<QString> formatOf(const QFileInfo &file, const QString &written)
{
    static const TextMap formats{{u"csv"_s, u"csv"_s},        {u"tsv"_s, u"csv"_s},    {u"txt"_s, u"csv"_s},
                                 {u"json"_s, u"json"_s},      {u"jsonl"_s, u"json"_s}, {u"ndjson"_s, u"json"_s},
                                 {u"parquet"_s, u"parquet"_s}};
    if (!file.isFile())
        return badInput(Tr::tr("There is no file '%1'. A relative path starts at the scenario's folder.").arg(written));
    if (file.size() > maxTableMegabytes * 1024 * 1024)
        return badInput(
            Tr::tr("'%1' is larger than the %2 MB that a table's file may be.").arg(written).arg(maxTableMegabytes));
    const QString format = formats.value(file.suffix().toLower());
    if (format.isEmpty())
        return badInput(
            Tr::tr("'%1' is not named .csv, .tsv, .json, .jsonl or .parquet. Save it as one of those.").arg(written));
    return format;
}

/// On Databricks, not every kind of compute lets Spark read workspace files.
QString seedFolder(const Bundle &bundle, const Scenario &scenario)
{
    if (!scenario.placement.isRemote)
        return helperFolder(bundle, scenario);
    return u"/Volumes/%1/%2seeds"_s.arg(QString(scenario.placement.scratch).replace(u'.', u'/'), helperPrefix);
}

class GivenReader {
public:
    GivenReader(const Bundle &bundle, const Scenario &scenario, const RunStep &step, const QString &temporaryFolder)
        : m_scenario(scenario), m_step(step), m_stem(u"/given%1-"_s.arg(step.field.value(1))),
          m_seedFolder(seedFolder(bundle, scenario)), m_temporaryFolder(temporaryFolder)
    {
    }

    [[nodiscard]] Result<Given> read(const std::stop_token &stop)
    {
        for (const auto &[name, table] : m_step.given[u"tables"].entries())
            note(addTable(name.text(), table), {u"tables"_s, name.text()});
        for (const auto &[target, source] : m_step.given[u"files"].entries())
            note(addFiles(target.text(), source.text()), {u"files"_s, target.text()});
        for (QString volume : textsOf(m_step.given[u"volumes"]))
            m_given.addition.folders.append(u"/Volumes/"_s + volume.remove(u'`').replace(u'.', u'/'));
        for (const QString &bucket : textsOf(m_step.given[u"buckets"]))
            m_given.addition.folders.append(givenFilePath(bucket));
        for (const auto &[scope, secrets] : m_step.given[u"secrets"].entries()) {
            TextMap &texts = m_given.addition.secrets[scope.text()];
            for (const Entry &secret : secrets.entries()) {
                note(secretText(secret.value, stop).map([&](const QString &text) {
                    texts.insert(secret.key.text(), text);
                }),
                     {u"secrets"_s, scope.text(), secret.key.text()});
            }
        }
        m_given.addition.queries = givenQueries(m_step.given);
        m_given.addition.alerts = givenAlerts(m_step.given);
        for (const auto &[path, text] : m_step.queryFiles.asKeyValueRange()) {
            const QString file = m_temporaryFolder + u'/' + QFileInfo(path).fileName();
            note(writeFile(file, text.toUtf8()), {u"saved_queries"_s});
            m_given.addition.files.insert(path, file);
        }
        const QStringList schemas = textsOf(m_step.given[u"schemas"]);
        // On Databricks they can only name the scratch schema, which is there already.
        const bool createsSchemas = !m_scenario.placement.isRemote;
        if ((createsSchemas && !schemas.isEmpty()) || !m_tables.isEmpty()) {
            m_given.seeds = {{u"schemas"_s, QJsonArray::fromStringList(schemas)},
                             {u"tables"_s, m_tables},
                             {u"creates_schemas"_s, createsSchemas}};
        }
        return m_outcome.map([this] { return m_given; });
    }

private:
    using Entry = yaml::Entry;

    /// Keeps the first fault.
    void note(const Result<> &outcome, const JsonPath &place)
    {
        if (!outcome && m_outcome)
            m_outcome = fail(outcome.error().kind, outcome.error().message,
                             m_scenario.locate(m_step.field + JsonPath{u"given"_s} + place));
    }

    [[nodiscard]] QFileInfo fileFor(const QString &written) const
    {
        // The folder of a scenario that is not saved yet may not exist, and then no `..` leads out of it.
        const QDir folder(m_scenario.folder);
        const QString path = folder.absoluteFilePath(written);
        return QFileInfo(folder.exists() ? path : QDir::cleanPath(path));
    }

    [[nodiscard]] Result<> addTable(const QString &name, const Node &table)
    {
        const QString written = table.isScalar() ? table.text() : table[u"file"].text();
        const QString stem = m_stem + QString::number(m_tables.size());
        QString file = m_temporaryFolder + stem;
        Result<QString> format = u"json"_s;
        if (written.isEmpty()) {
            QByteArray lines;
            for (const Node &row : table[u"rows"].items())
                lines += jsonText(row).toUtf8() + '\n';
            format = writeFile(file, lines).map([&] { return *format; });
        } else {
            file = fileFor(written).filePath();
            format = formatOf(fileFor(written), written);
            m_given.tableFiles.insert(name, written);
            m_given.sourceFiles.append(file);
            m_given.tableSources.insert(name, file);
        }
        return format.map([&](const QString &kind) {
            TextMap seed;
            for (const QString &option : {u"schema"_s, u"delimiter"_s, u"skip_rows"_s, u"decimal"_s, u"encoding"_s}) {
                if (table[option].hasValue())
                    seed.insert(option, table[option].text());
            }
            if (written.isEmpty())
                seed.insert(u"is_inline"_s, u"true"_s);
            const QString staged = m_seedFolder + stem + u'.' + kind;
            seed.insert({{u"format"_s, kind}, {u"path"_s, staged}});
            m_given.addition.files.insert(staged, file);
            m_tables.insert(name, toJsonObject(seed));
        });
    }

    [[nodiscard]] Result<> addFiles(const QString &written, const QString &sourceText)
    {
        const QString target = givenFilePath(written);
        const QFileInfo source = fileFor(sourceText);
        if (!source.exists())
            return badInput(Tr::tr("There is no file or folder '%1'. A relative path starts at the scenario's folder.")
                                .arg(sourceText));
        const auto addFile = [&](const QString &path, const QString &file) {
            m_given.addition.files.insert(path, file);
            m_given.sourceFiles.append(file);
        };
        if (!source.isDir()) {
            const bool namesFile = !written.endsWith(u'/')
                                   && QFileInfo(target).fileName().contains(u'.') == source.fileName().contains(u'.')
                                   && target.count(u'/') > (target.startsWith(u"/Volumes/") ? 4
                                                            : target.startsWith(u"/cloud/") ? 3
                                                                                            : 1);
            addFile(namesFile ? target : target + u'/' + source.fileName(), source.filePath());
            return {};
        }
        m_given.addition.folders.append(target);
        const QDir folder(source.filePath());
        QDirIterator files(folder.path(), QDir::Files | QDir::Hidden,
                           QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
        while (files.hasNext()) {
            const QString file = files.next();
            addFile(target + u'/' + folder.relativeFilePath(file), file);
        }
        return {};
    }

    const Scenario &m_scenario;
    const RunStep &m_step;
    QString m_stem;
    QString m_seedFolder;
    QString m_temporaryFolder;
    Given m_given;
    QJsonObject m_tables;
    Result<> m_outcome;
};

} // namespace

Result<Given> readGiven(const Bundle &bundle, const Scenario &scenario, const RunStep &step,
                        const QString &temporaryFolder, const std::stop_token &stop)
{
    return GivenReader(bundle, scenario, step, temporaryFolder).read(stop);
}

Result<TextMap> taskVariablesOf(const Scenario &scenario)
{
    TextMap variables;
    for (const auto &[key, value] : scenario.expanded().at({u"env"_s}).entries()) {
        const QByteArray source = value[u"env"].text().toUtf8();
        if (value.isMap() && !qEnvironmentVariableIsSet(source.constData())) {
            return badInput(Tr::tr("The environment variable %1 is not set.").arg(value[u"env"].text()),
                            scenario.locate({u"env"_s, key.text()}));
        }
        variables.insert(key.text(), value.isMap() ? qEnvironmentVariable(source.constData()) : value.text());
    }
    return variables;
}

QStringList secretVariablesOf(const Scenario &scenario)
{
    static const QRegularExpression secretName(
        uR"((?i)TOKEN|SECRET|PASSW|CREDENTIAL|(\b|_)(PWD|PASS|PAT|AUTH|DSN)(\b|_)|KEY\b|CONN(ECTION)?_?STR)"_s);
    QStringList secrets;
    for (const auto &[key, value] : scenario.at({u"env"_s}).entries()) {
        if (const QString source = value[u"env"].text();
            value.isMap() && (key.text() + u' ' + source).contains(secretName))
            secrets.append(qEnvironmentVariable(source.toUtf8().constData()));
    }
    return secrets;
}

Given withOnlyTables(Given given, const QStringList &tables)
{
    given.addition = withoutData(given.addition);
    QJsonObject chosen;
    for (const QString &name : tables)
        chosen.insert(name, given.seeds.value(u"tables")[name]);
    given.seeds.insert(u"tables", chosen);
    if (chosen.isEmpty())
        given.seeds = {};
    return given;
}

SandboxAddition withoutData(SandboxAddition addition)
{
    addition.folders.clear();
    addition.files.removeIf([](const TextMap::iterator &file) { return !file.key().startsWith(u"/Workspace/"); });
    return addition;
}

} // namespace flowbench
