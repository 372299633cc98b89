#include "core/run/backend/given.h"

#include "core/common/base/files.h"
#include "core/common/base/service_places.h"
#include "core/model/scenario/expectations.h"
#include "core/model/scenario/values.h"
#include "core/run/backend/secrets.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QMimeDatabase>
#include <QRegularExpression>

namespace flowbench {
namespace {

constexpr qint64 maxTableMegabytes = 100;
constexpr qint64 maxAnswerMegabytes = 20;

Result<QString> formatOf(const QFileInfo &file, const QString &written)
{
    static const TextMap formats{{u"csv"_s, u"csv"_s},         {u"tsv"_s, u"csv"_s},    {u"txt"_s, u"csv"_s},
                                 {u"json"_s, u"json"_s},       {u"jsonl"_s, u"json"_s}, {u"ndjson"_s, u"json"_s},
                                 {u"parquet"_s, u"parquet"_s}, {u"xlsx"_s, u"xlsx"_s}};
    if (!file.isFile())
        return badInput(Tr::tr("There is no file '%1'. A relative path starts at the scenario's folder.").arg(written));
    if (file.size() > maxTableMegabytes * 1024 * 1024)
        return badInput(
            Tr::tr("'%1' is larger than the %2 MB that a table's file may be.").arg(written).arg(maxTableMegabytes));
    const QString format = formats.value(file.suffix().toLower());
    if (format.isEmpty())
        return badInput(
            Tr::tr("'%1' is not named .csv, .tsv, .json, .jsonl, .parquet or .xlsx. Save it as one of those.")
                .arg(written));
    return format;
}

/// On Databricks the seed files go in a volume, since not every kind of compute lets Spark read workspace files.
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
        for (const GivenTable &table : m_step.given.tables)
            note(addPlaceOf(table.name).and_then([&] { return addTable(table, {u"tables"_s, table.name}); }),
                 {u"tables"_s, table.name});
        addServices();
        for (const auto checks = tableChecksIn(m_step.expect); const auto &[table, wanted] : checks.asKeyValueRange())
            note(addChecks(table, wanted), {u"tables"_s, table}, u"expect"_s);
        for (const auto &[target, source] : m_step.given.files)
            note(addFiles(target, source), {u"files"_s, target});
        for (QString volume : m_step.given.volumes)
            m_given.addition.folders.append(u"/Volumes/"_s + volume.remove(u'`').replace(u'.', u'/'));
        for (const QString &bucket : m_step.given.buckets)
            m_given.addition.folders.append(givenFilePath(bucket));
        for (const auto &[scope, secrets] : m_step.given.secrets.asKeyValueRange()) {
            TextMap &texts = m_given.addition.secrets[scope];
            for (const auto &[key, source] : secrets.asKeyValueRange()) {
                const Result<QString> text = secretText(source, stop);
                note(text ? Result<>() : fail(text.error()), {u"secrets"_s, scope, key});
                texts.insert(key, text.value_or(QString()));
            }
        }
        m_given.addition.queries = givenQueries(m_step.given);
        m_given.addition.alerts = givenAlerts(m_step.given);
        for (const auto &[path, text] : m_step.queryFiles.asKeyValueRange()) {
            const QString file = m_temporaryFolder + u'/' + QFileInfo(path).fileName();
            note(writeFile(file, text.toUtf8()), {u"saved_queries"_s});
            m_given.addition.files.insert(path, file);
        }
        const QStringList schemas = m_step.given.schemas;
        // On Databricks, `given.schemas` can only name the scratch schema, which already exists.
        const bool createsSchemas = !m_scenario.placement.isRemote;
        if ((createsSchemas && !schemas.isEmpty()) || !m_tables.isEmpty() || !m_topics.isEmpty()) {
            m_given.seeds = {{u"schemas"_s, QJsonArray::fromStringList(schemas)},
                             {u"tables"_s, m_tables},
                             {u"topics"_s, m_topics},
                             {u"creates_schemas"_s, createsSchemas}};
        }
        return m_outcome.map([this] { return m_given; });
    }

private:
    /// Records the first error, with its location in the scenario.
    void note(const Result<> &outcome, const JsonPath &place, const QString &key = u"given"_s)
    {
        if (!outcome && m_outcome)
            m_outcome = fail(outcome.error().kind, outcome.error().message,
                             m_scenario.locate(m_step.field + JsonPath{key} + place));
    }

    [[nodiscard]] QFileInfo fileFor(const QString &written) const
    {
        // An unsaved scenario's folder may not exist, and then the file system cannot resolve `..` in the path.
        const QDir folder(m_scenario.folder);
        const QString path = folder.absoluteFilePath(written);
        return QFileInfo(folder.exists() ? path : QDir::cleanPath(path));
    }

    /// A name such as parquet.`/Volumes/main/raw/in` asks for files of that format, whose volume has to exist.
    [[nodiscard]] Result<> addPlaceOf(const QString &table)
    {
        static const QRegularExpression atPath(uR"(\A(?:delta|parquet|avro|orc|excel)\.`(.+)`\z)"_s);
        if (!table.contains(u'/'))
            return {};
        const QString path = givenFilePath(atPath.match(table).captured(1));
        if (path.isEmpty())
            return badInput(Tr::tr("Name files as FORMAT.`PATH`. The format is delta, parquet, avro, orc or excel, and "
                                   "the path is in a volume, in dbfs:/ or in a bucket."));
        m_given.addition.folders.append(path.section(u'/', 0,
                                                     path.startsWith(u"/Volumes/") ? 4
                                                     : path.startsWith(u"/cloud/") ? 3
                                                                                   : 1));
        return {};
    }

    void addServices()
    {
        const GivenSpec &given = m_step.given;
        for (const auto &[host, tables] : given.databases.asKeyValueRange()) {
            const QString folder = services::folderOf(services::databaseScheme) + u'/' + host.toLower();
            m_given.addition.folders.append(folder);
            for (GivenTable table : tables) {
                const JsonPath place{u"databases"_s, host, table.name};
                table.name = u"delta.`dbfs:/.%1/%2`"_s.arg(folder.mid(1),
                                                           table.name.toLower().remove(u'[').remove(u']').remove(u'"'));
                note(addTable(table, place), place);
            }
        }
        for (const auto &[name, records] : given.topics.entries())
            note(addTopic(name.text(), records), {u"topics"_s, name.text()});
        for (qsizetype index = 0; index < given.routes.size(); ++index)
            addRoute(given.routes[index], {u"http"_s, QString::number(index)});
        for (const auto &[name, endpoint] : given.endpoints.entries()) {
            const yaml::Node reply = endpoint[u"reply"];
            m_given.addition.endpoints.insert(
                name.text(), QJsonObject{{u"reply"_s, reply.isScalar() ? reply.text() : jsonText(reply)}});
        }
    }

    [[nodiscard]] Result<QString> sourceFile(const QString &written, qint64 mostMegabytes)
    {
        const QFileInfo file = fileFor(written);
        if (!file.isFile())
            return badInput(
                Tr::tr("There is no file '%1'. A relative path starts at the scenario's folder.").arg(written));
        if (file.size() > mostMegabytes * 1024 * 1024)
            return badInput(Tr::tr("'%1' is larger than the %2 MB that it may be.").arg(written).arg(mostMegabytes));
        m_given.sourceFiles.append(file.filePath());
        return file.filePath();
    }

    [[nodiscard]] Result<> addChecks(const QString &table, QJsonObject wanted)
    {
        const auto isNames = [](const QJsonValue &names) {
            return names.isString() || (names[0].isString() && !toTextList(names).contains(QString()));
        };
        const QJsonValue keys = wanted.value(u"unique");
        if (!keys.isUndefined() && !keys.isString()
            && (keys.toArray().isEmpty() || !std::ranges::all_of(readList(keys, std::identity()), isNames)))
            return badInput(
                Tr::tr("'unique' lists keys, each a column or a list of columns, as in [[order_id, line]]."));
        if (wanted.contains(u"not_null") && !isNames(wanted.value(u"not_null")))
            return badInput(Tr::tr("'not_null' lists columns, as in [amount]."));
        if (const QJsonValue rows = wanted.value(u"rows"); !rows.isUndefined()) {
            if (!rows.isString())
                return badInput(Tr::tr("'rows' names a file that has the table's rows, as in sales.csv."));
            const QString format = TRY(formatOf(fileFor(rows.toString()), rows.toString()));
            const QString staged =
                u"%1%2rows%3.%4"_s.arg(m_seedFolder, m_stem, QString::number(m_given.checks.size()), format);
            m_given.checkFiles.insert(staged, fileFor(rows.toString()).filePath());
            wanted.insert(u"rows", QJsonObject{{u"format"_s, format}, {u"path"_s, staged}, {u"name"_s, rows}});
        }
        m_given.checks.insert(table, wanted);
        return {};
    }

    [[nodiscard]] Result<> addTopic(const QString &name, const yaml::Node &records)
    {
        const QString stem = m_stem + u"topic-"_s + name;
        QByteArray lines;
        for (const yaml::Node &record : records.items())
            lines += jsonText(record).toUtf8() + '\n';
        TRY(writeFile(m_temporaryFolder + stem, lines));
        m_given.addition.files.insert(m_seedFolder + stem, records.isScalar()
                                                               ? TRY(sourceFile(records.text(), maxTableMegabytes))
                                                               : m_temporaryFolder + stem);
        m_given.origins.insert(name, {{u"topics"_s, name}, records.isScalar() ? records.text() : QString()});
        m_topics.insert(name, m_seedFolder + stem);
        return {};
    }

    void addRoute(const yaml::Node &route, const JsonPath &place)
    {
        const bool hasTurns = route.contains(u"responses");
        QJsonArray answers;
        for (const yaml::Node &written : hasTurns ? route[u"responses"].items() : QList{route}) {
            const Result<QJsonObject> answer = answerFrom(written);
            note(answer.map([](const QJsonObject &) {}),
                 place + (hasTurns ? JsonPath{u"responses"_s, QString::number(answers.size())} : JsonPath()));
            answers.append(answer.value_or(QJsonObject()));
        }
        QJsonObject json{{u"url"_s, route[u"url"].text()}, {u"responses"_s, answers}};
        if (route.contains(u"method"))
            json.insert(u"method", route[u"method"].text().toUpper());
        m_given.addition.routes.append(json);
    }

    [[nodiscard]] Result<QJsonObject> answerFrom(const yaml::Node &answer)
    {
        if (answer.contains(u"error"))
            return QJsonObject{{u"error"_s, answer[u"error"].text().toLower()}};
        QByteArray body = (answer.contains(u"json") ? jsonText(answer[u"json"]) : answer[u"body"].text()).toUtf8();
        QString type = answer.contains(u"json") ? u"application/json"_s : u"text/plain"_s;
        if (const QString written = answer[u"file"].text(); answer.contains(u"file")) {
            body = TRY(sourceFile(written, maxAnswerMegabytes).and_then(readFile));
            type = QMimeDatabase().mimeTypeForFile(written, QMimeDatabase::MatchExtension).name();
            // An editor's byte order mark is no part of what a server would send.
            body.remove(0, body.startsWith("\xEF\xBB\xBF") && type == u"application/json" ? 3 : 0);
            const Result<QJsonValue> json = type == u"application/json" ? parseJson(body) : QJsonValue();
            if (!json && !answer.contains(u"headers"))
                return badInput(Tr::tr("'%1' is %2. To serve it all the same, give its Content-Type under headers.")
                                    .arg(written, json.error().message));
        }
        TextMap headers = textMapOf(answer[u"headers"]);
        if (!headers.keys().contains(u"content-type"_s, Qt::CaseInsensitive))
            headers.insert(u"Content-Type"_s,
                           type.startsWith(u"text/") && body.isValidUtf8() ? type + u"; charset=utf-8"_s : type);
        return QJsonObject{{u"status"_s, answer.contains(u"status") ? answer[u"status"].text().toInt() : 200},
                           {u"headers"_s, toJsonObject(headers)},
                           {u"body"_s, QString::fromLatin1(body.toBase64())}};
    }

    [[nodiscard]] Result<> addTable(const GivenTable &table, const JsonPath &place)
    {
        const QString &name = table.name;
        const QString &written = table.file;
        m_given.origins.insert(name, {place, written});
        const QString stem = m_stem + QString::number(m_tables.size());
        QString file = m_temporaryFolder + stem;
        Result<QString> format = u"json"_s;
        if (written.isEmpty()) {
            QByteArray lines;
            for (const yaml::Node &row : table.rows)
                lines += jsonText(row).toUtf8() + '\n';
            format = writeFile(file, lines).map([&] { return *format; });
        } else {
            file = fileFor(written).filePath();
            format = formatOf(fileFor(written), written);
            m_given.sourceFiles.append(file);
            if (place.first() == u"tables")
                m_given.tableSources.insert(name, file);
        }
        const QString kind = TRY(format);
        TextMap seed = table.options;
        if (written.isEmpty())
            seed.insert(u"is_inline"_s, u"true"_s);
        const QString staged = m_seedFolder + stem + u'.' + kind;
        seed.insert({{u"format"_s, kind}, {u"path"_s, staged}});
        m_given.addition.files.insert(staged, file);
        m_tables.insert(name, toJsonObject(seed));
        return {};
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
        // A notebook's path has no suffix, though its file has one.
        if (target.startsWith(u"/Workspace/") && source.isFile() && target.endsWith(u'/' + source.completeBaseName())
            && !written.endsWith(u'/')) {
            addFile(target + u'.' + source.suffix(), source.filePath());
            return {};
        }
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
    QJsonObject m_topics;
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
    for (const auto env = ScenarioSpec::read(scenario.expanded()).env;
         const auto &[name, source] : env.asKeyValueRange()) {
        const bool isOwn = source.kind != ValueSource::Kind::Environment;
        if (!isOwn && !qEnvironmentVariableIsSet(qUtf8Printable(source.text))) {
            return badInput(Tr::tr("The environment variable %1 is not set.").arg(source.text),
                            scenario.locate({u"env"_s, name}));
        }
        variables.insert(name, isOwn ? source.text : qEnvironmentVariable(qUtf8Printable(source.text)));
    }
    return variables;
}

QStringList secretVariablesOf(const ScenarioSpec &spec)
{
    static const QRegularExpression secretName(
        uR"((?i)TOKEN|SECRET|PASSW|CREDENTIAL|(\b|_)(PWD|PASS|PAT|AUTH|DSN)(\b|_)|KEY\b|CONN(ECTION)?_?STR)"_s);
    QStringList secrets;
    for (const auto &[name, source] : spec.env.asKeyValueRange()) {
        if (source.kind == ValueSource::Kind::Environment && (name + u' ' + source.text).contains(secretName))
            secrets.append(qEnvironmentVariable(qUtf8Printable(source.text)));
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
    given.seeds.insert(u"topics", QJsonObject());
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
