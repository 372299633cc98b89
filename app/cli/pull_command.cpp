#include "commands.h"
#include "core/common/base/platform.h"
#include "core/databricks/auth/sign_in.h"
#include "core/databricks/remote/pull.h"
#include "scenario_source.h"
#include "terminal.h"

#include <QDir>
#include <QJsonDocument>

namespace flowbench::cli {
namespace {

QString asYaml(const QString &text)
{
    static const QRegularExpression plain(uR"(\A[\w./%-]+\z)"_s);
    return text.contains(plain) ? text : QString::fromUtf8(compactJson(text));
}

} // namespace

Exit pullCommand(const Arguments &arguments)
{
    const std::stop_token stop = platform::interruptToken();
    // Faults in the bundle's jobs do not matter here.
    const Bundle bundle = loadBundle(loadOptions(arguments));
    const TablePullRequest request{arguments.operands.first(), bundle.root, arguments.limit > 0 ? arguments.limit : 100,
                                   arguments.remote.warehouseId, bundle};
    const Result<PulledTable> pulled =
        checkPull(request)
            .and_then([&] { return connectTo(arguments.remote.profile, stop); })
            .and_then([&](const Connection &connection) { return pullTable(connection, request, stop); });
    if (!pulled)
        return reportError(pulled.error());

    const QDir root(bundle.root);
    const QString fromScenarios = u"../../"_s + root.relativeFilePath(pulled->file);
    if (arguments.json) {
        printJson(QJsonDocument({{u"table"_s, request.table},
                                 {u"file"_s, pulled->file},
                                 {u"schema"_s, pulled->schema},
                                 {u"rows"_s, pulled->rowCount}})
                      .toJson());
    }
    printReport(arguments, {Tr::tr("Saved %n row(s) in %1, which Git ignores. For a scenario in tests/scenarios:",
                                   nullptr, static_cast<int>(pulled->rowCount))
                                .arg(root.relativeFilePath(pulled->file)),
                            u"given:\n  tables:\n    %1: %2"_s.arg(asYaml(request.table), asYaml(fromScenarios))});
    return Exit::Passed;
}

} // namespace flowbench::cli
