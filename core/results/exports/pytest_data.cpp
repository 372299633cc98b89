#include "core/results/exports/pytest_draft.h"

#include "core/common/base/files.h"
#include "core/model/scenario/values.h"

#include <QDir>
#include <QRegularExpression>

namespace flowbench {

namespace {

using yaml::Node;

QString absolutePath(const ExportDraft &draft, const QString &path)
{
    return QDir(draft.scenario.folder).filePath(path);
}

Py inBundle(const ExportDraft &draft, const QString &path)
{
    return Py::text(QDir(draft.bundle.root).relativeFilePath(absolutePath(draft, path))).after(u"BUNDLE / "_s);
}

Py helperJob(const QString &key)
{
    return Py::code(u"lakeflow.job(%1)"_s.arg(Py::text(key).line()));
}

/// Flowbench reads a CSV however a spreadsheet saved it, and the exported test only a plain one.
bool isPlainTable(const QString &path, const Node &table, const QString &delimiter)
{
    static const QRegularExpression known(uR"((?i)\.(csv|tsv|json|jsonl|ndjson)\z)"_s);
    QFile file(path);
    if (!path.contains(known) || !file.open(QIODevice::ReadOnly) || table.contains(u"skip_rows")
        || table.contains(u"decimal") || table.contains(u"encoding"))
        return false;
    const QString header = QString::fromUtf8(file.readLine(10'000));
    static const QRegularExpression odd(uR"([,;|\t\x00\x{fffd}]|\A\s*\z|\Asep=)"_s);
    return !path.endsWith(u"sv", Qt::CaseInsensitive) || !QString(header).remove(delimiter).contains(odd);
}

void addTable(PytestDraft &test, const JsonPath &field, const Node &table)
{
    QList<Py> arguments{Py::text(field.last()), Py::of(table[u"rows"].isList() ? table[u"rows"] : Node::list())};
    if (const QString file = table.isScalar() ? table.text() : table[u"file"].text(); !file.isEmpty()) {
        const QString usual = file.endsWith(u".tsv", Qt::CaseInsensitive) ? u"\t"_s : u","_s;
        const QString delimiter = table.contains(u"delimiter") ? table[u"delimiter"].text() : usual;
        if (!isPlainTable(absolutePath(test.draft, file), table, delimiter))
            return test.draft.omit(
                field, Tr::tr("the test reads only JSON, and CSV in UTF-8 with commas or a stated delimiter"));
        arguments.last() =
            Py::call(u"read_rows"_s, QList{inBundle(test.draft, file)}
                                         + (delimiter == u"," ? QList<Py>() : QList{Py::text(delimiter)}));
    }
    if (table[u"schema"].hasValue())
        arguments.append(Py::text(table[u"schema"].text()).after(u"schema="_s));
    else
        test.draft.remarks.append(
            Tr::tr("The types of %1 are guessed from its rows. A schema would fix them.").arg(field.last()));
    test.body.add(test.warehouse(u"give_table"_s, arguments));
}

bool standsAlone(ExportDraft &draft, const JsonPath &field, const QString &statement)
{
    static const QRegularExpression session(
        uR"((?i)\A\s*(use|set|declare|create\s+(or\s+replace\s+)?temp\w*)\b|;\s*\S)"_s);
    static const QRegularExpression quoted(uR"re('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|--[^\n]*)re"_s);
    const bool needsSession = QString(statement).remove(quoted).contains(session);
    if (needsSession)
        draft.omit(field, Tr::tr("a warehouse runs one statement at a time, and keeps no session"));
    return !needsSession;
}

} // namespace

void addGiven(PytestDraft &test, const JsonPath &step)
{
    const auto fieldOf = [&](const QString &key) { return step + JsonPath{u"given"_s, key}; };
    const auto at = [&](const QString &key) { return test.draft.scenario.at(fieldOf(key)); };
    for (const QString &schema : textsOf(at(u"schemas"_s)))
        test.body.add(test.warehouse(u"ensure"_s, {Py::text(u"SCHEMA"_s), Py::text(schema)}));
    for (const QString &volume : textsOf(at(u"volumes"_s))) {
        test.body.add(test.warehouse(u"ensure"_s, {Py::text(u"SCHEMA"_s), Py::text(volume.section(u'.', 0, -2))}));
        test.body.add(test.warehouse(u"ensure"_s, {Py::text(u"VOLUME"_s), Py::text(volume)}));
    }
    for (const auto &[name, table] : at(u"tables"_s).entries())
        addTable(test, fieldOf(u"tables"_s) << name.text(), table);
    for (const auto &[target, source] : at(u"files"_s).entries()) {
        // The scratch schema is two steps of a volume's path.
        const QString whole = u"/Volumes/${scratch}"_s;
        const QString inSteps = u"/Volumes/${scratch.catalog}/${scratch.schema}"_s;
        const QString path = givenFilePath(target.text().replace(whole, inSteps)).replace(inSteps, whole);
        if (path.startsWith(u"/Volumes/"))
            test.body.add(test.warehouse(u"give_files"_s, {Py::text(target.text().endsWith(u'/') ? path + u'/' : path),
                                                           inBundle(test.draft, source.text())}));
        else
            test.draft.omit(fieldOf(u"files"_s) << target.text(), Tr::tr("the test uploads only to volumes"));
    }
    for (const QString &key : {u"secrets"_s, u"saved_queries"_s, u"alerts"_s, u"buckets"_s})
        test.draft.omitIfSet(fieldOf(key),
                             Tr::tr("only the local workspace can be given these; a real one has its own"));
    for (const QString &statement : textsOf(at(u"sql"_s))) {
        if (standsAlone(test.draft, fieldOf(u"sql"_s), statement))
            test.body.add(test.warehouse(u"sql"_s, {Py::text(statement)}));
    }
    for (const QString &key : textsOf(at(u"jobs"_s))) {
        test.body.open(helperJob(key).after(u"with "_s), u" as setup:"_s);
        test.body.add(Py::code(u"setup.run().raise_for_failure()"_s));
        test.body.close();
    }
}

void addTeardown(PytestDraft &test)
{
    const Node teardown = test.draft.scenario.at({u"teardown"_s});
    QStringList statements = textsOf(teardown.isMap() ? teardown[u"sql"] : teardown);
    statements.removeIf([&](const QString &statement) { return !standsAlone(test.draft, {u"teardown"_s}, statement); });
    if (statements.isEmpty() && test.draft.copy.teardownJobs.isEmpty())
        return;
    test.body.addBlankLine();
    test.helpers.insert(u"warehouse"_s);
    test.body.add(Py::code(u"@warehouse.cleanup.callback"_s));
    test.body.open(Py::code(u"def teardown()"_s));
    for (const QString &statement : std::as_const(statements))
        test.body.add(test.warehouse(u"sql"_s, {Py::text(statement)}));
    for (const QString &key : std::as_const(test.draft.copy.teardownJobs)) {
        test.body.open(helperJob(key).after(u"with "_s), u" as job:"_s);
        test.body.add(Py::code(u"job.run().raise_for_failure()"_s));
        test.body.close();
    }
    test.body.close();
    test.body.addBlankLine();
}

} // namespace flowbench
