#include "commands.h"
#include "core/common/base/json.h"
#include "core/run/client/local_workspace.h"
#include "shell_setup.h"
#include "terminal.h"

#include <QJsonDocument>

namespace flowbench::cli {
namespace {

/// Returns `list` with `entry` moved or added to the front.
QString withFirst(const QString &entry, const QString &list, QChar separator)
{
    QStringList entries = list.isEmpty() ? QStringList() : list.split(separator);
    entries.removeAll(entry);
    entries.prepend(entry);
    return entries.join(separator);
}

TextMap clientVariables(const Endpoint &endpoint)
{
    const QString token = QString::fromLatin1(endpoint.token);
    TextMap variables{
        {u"DATABRICKS_HOST"_s, endpoint.url.toString()},
        {u"DATABRICKS_TOKEN"_s, token},
        {u"DATABRICKS_AUTH_TYPE"_s, u"pat"_s},
        {u"AIRFLOW_CONN_DATABRICKS_DEFAULT"_s, u"databricks://:%1@%2/http"_s.arg(token, endpoint.url.authority())}};
    // Without no_proxy, Python clients send even a loopback request, with its token, to the proxy.
    const auto proxies = {"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"};
    const QString spared = qEnvironmentVariable("no_proxy", qEnvironmentVariable("NO_PROXY"));
    if (!std::ranges::all_of(proxies, qEnvironmentVariableIsEmpty) && spared != u"*")
        variables.insert(u"no_proxy"_s, withFirst(endpoint.url.host(), spared, u','));
    return variables;
}

} // namespace

Exit envCommand(const Arguments &arguments)
{
    const Result<std::unique_ptr<LocalWorkspace>> workspace = LocalWorkspace::findOrStart();
    if (!workspace)
        return reportError(workspace.error());
    TextMap variables = clientVariables((*workspace)->endpoint());
    if (arguments.withCli) {
        const Result<QString> folder = writeStandIn();
        if (!folder)
            return reportError(folder.error());
        variables.insert(u"PATH"_s, withFirst(*folder, qEnvironmentVariable("PATH"), u':'));
    }
    if (arguments.json) {
        printJson(QJsonDocument(toJsonObject(variables)).toJson());
        return Exit::Passed;
    }
    for (const auto &[name, value] : std::as_const(variables).asKeyValueRange())
        printResult(u"export %1=%2"_s.arg(name, shellWord(value)));
    return Exit::Passed;
}

} // namespace flowbench::cli
