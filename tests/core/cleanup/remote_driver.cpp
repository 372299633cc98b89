// remote_driver PROFILE RUN OWNER SECONDS: answers each line of JSON on stdin, a list of a call's name and arguments.

#include "core/common/base/platform.h"
#include "core/databricks/auth/sign_in.h"
#include "core/databricks/cleanup/run_resources.h"
#include "core/databricks/cleanup/sweep.h"
#include "core/databricks/remote/statements.h"

#include <QJsonDocument>

#include <iostream>

using namespace flowbench;

namespace {

using Answer = Result<QJsonValue>;

QJsonValue rowsJson(const RowSet &table)
{
    const auto cells = [](const RowSet::Row &row) {
        return arrayOf(row, [](const std::optional<QString> &cell) { return optionalJson(cell); });
    };
    return QJsonObject{{"columns", QJsonArray::fromStringList(table.columns)},
                       {"types", QJsonArray::fromStringList(table.types)},
                       {"rows", arrayOf(table.rows, cells)},
                       {"truncated", table.truncated}};
}

QJsonValue tableJson(const TableSummary &table)
{
    QJsonObject columns;
    for (const auto &[name, type] : table.columns)
        columns.insert(name, type);
    return QJsonObject{{"count", table.count}, {"columns", columns}};
}

Answer askWarehouse(const Connection &connection, const QJsonArray &call, const std::stop_token &stop)
{
    RestClient rest(connection, stop);
    return chooseWarehouse(rest, connection.warehouseId).and_then([&](const QString &warehouse) -> Answer {
        Statements statements(rest, warehouse, stop);
        if (call[0] == "query")
            return statements.query(call[1].toString(), call.at(2).toInt(1000)).map(rowsJson);
        return statements.describe(call[1].toString()).map([](const std::optional<TableSummary> &table) {
            return optionalJson(table, tableJson);
        });
    });
}

Answer answer(const Connection &connection, const CopyLabel &label, RunResources &runResources, const QJsonArray &call)
{
    const QString name = call[0].toString();
    const QString first = call.at(1).toString();
    if (name == "schema")
        return runResources.createSchema(first).map([&] { return RunResources::schemaName(first, label); });
    if (name == "folder")
        return runResources.createHelperFolder().map([&] { return RunResources::helperFolder(label); });
    if (name == "create")
        return runResources.create(first, call[2].toObject());
    if (name == "reset")
        return runResources.resetJob(first.toLongLong(), call[2].toObject()).map([] { return QJsonValue(); });
    if (name == "warnings")
        return QJsonArray::fromStringList(runResources.warnings());
    if (name == "remove")
        return QJsonArray::fromStringList(runResources.removeAll());
    if (name == "keep")
        return runResources.keepAll();
    if (name == "sweep_ledgers")
        return QJsonArray::fromStringList(sweepLedgers(connection, platform::interruptToken()));
    return askWarehouse(connection, call, platform::interruptToken());
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const Result<Connection> connection = connectTo(arguments.value(1), platform::interruptToken());
    if (!connection)
        qFatal("%s", qPrintable(connection.error().text()));
    const CopyLabel label{arguments.value(2), arguments.value(3), "An empty day", "0123456789abcdef",
                          std::chrono::seconds(arguments.value(4).toInt())};
    RunResources runResources(*connection, label, platform::interruptToken());
    for (std::string line; std::getline(std::cin, line);) {
        const QJsonArray call = QJsonDocument::fromJson(QByteArray::fromStdString(line)).array();
        const Answer given = answer(*connection, label, runResources, call);
        const QJsonObject json = given ? QJsonObject{{"value", *given}}
                                       : QJsonObject{{"error", given.error().message},
                                                     {"is_bad_input", given.error().kind == Error::Kind::BadInput}};
        std::cout << compactJson(json).toStdString() << '\n' << std::flush;
    }
}
