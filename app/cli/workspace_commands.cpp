#include "commands.h"
#include "core/common/base/files.h"
#include "core/common/base/platform.h"
#include "core/run/client/local_workspace.h"
#include "core/workspace/api/workspace_server.h"
#include "core/workspace/compute/local_compute.h"
#include "shell_setup.h"
#include "terminal.h"

#include <QLockFile>

namespace flowbench::cli {
namespace {

constexpr std::chrono::minutes idleLimit{30};
// A client that looks for a workspace holds the lock for an instant.
constexpr int lockWaitMs = 500;
constexpr int stopLimitMs = 30'000;

/// Writes a profile for the workspace, and prints the lines that make a shell use it.
Result<> offerProfile(const Endpoint &endpoint, const QString &file)
{
    const QString profile = u"[rehearsal]\nhost = %1\ntoken = %2\n"_s;
    return writeFile(file, profile.arg(endpoint.url.toString(), QLatin1String(endpoint.token)).toUtf8(),
                     FileAccess::OwnerOnly)
        .and_then(writeStandIn)
        .map([&](const QString &programs) {
            printProgress(Tr::tr("This profile, with its token, is in %1:").arg(file) + u'\n'
                          + profile.arg(endpoint.url.toString(), u"..."_s)
                          + Tr::tr("In another shell, set these and add '--profile rehearsal' to a command:"));
            printResult(u"export DATABRICKS_CONFIG_FILE=%1\nexport PATH=%2:\"$PATH\""_s.arg(shellWord(file),
                                                                                            shellWord(programs)));
        });
}

/// Stops a workspace that has no stop endpoint, as with `--as-databricks`. Returns false if none is running.
Result<bool> stopBySignal()
{
    QLockFile lock(workspaceLockFile());
    lock.setStaleLockTime(0);
    const Result<Endpoint> endpoint = readEndpoint();
    qint64 holder = 0;
    if (!endpoint || lock.tryLock() || !lock.getLockInfo(&holder, nullptr, nullptr) || holder <= 0
        || holder != endpoint->processId)
        return false;
    if (!platform::terminateProcess(holder) || !lock.tryLock(stopLimitMs))
        return fail(Error::Kind::Unavailable, Tr::tr("The local workspace, process %1, did not stop.").arg(holder));
    return true;
}

} // namespace

Exit serveCommand(const Arguments &arguments)
{
    const QString folder = workspaceFolder() + (arguments.asDatabricks ? u"/as-databricks"_s : QString());
    if (const Result<> made = makeFolder(workspaceFolder(), FileAccess::OwnerOnly).and_then([&] {
            return makeFolder(folder, FileAccess::OwnerOnly);
        });
        !made)
        return reportError(made.error());
    QLockFile lock(workspaceLockFile());
    lock.setStaleLockTime(0);
    if (!lock.tryLock(lockWaitMs)) {
        return reportError(
            {Error::Kind::Unavailable, lock.error() == QLockFile::LockFailedError
                                           ? Tr::tr("The local workspace is already running. 'flowbench stop' ends it.")
                                           : Tr::tr("Cannot write in %1.").arg(workspaceFolder())});
    }
    removeEndpoint();

    Result<StateStore> state = StateStore::open(folder);
    if (!state)
        return reportError(state.error());
    const std::unique_ptr<Compute> compute = createLocalCompute(workspaceFolder() + u"/engine"_s);
    WorkspaceServer server(*compute, *state, folder + u"/sandboxes"_s, idleLimit,
                           {arguments.asDatabricks, arguments.strict});
    const Result<Endpoint> endpoint = server.listen();
    if (const Result<> published = endpoint.and_then(writeEndpoint); !published)
        return reportError(published.error());
    if (const Result<> offered =
            arguments.asDatabricks ? offerProfile(*endpoint, folder + u"/databrickscfg"_s) : Result<>();
        !offered)
        return reportError(offered.error());

    QObject::connect(&server, &WorkspaceServer::done, &server, &QCoreApplication::quit);
    const std::stop_callback onInterrupt(platform::interruptToken(), [&server] {
        QMetaObject::invokeMethod(&server, &WorkspaceServer::done, Qt::QueuedConnection);
    });
    printProgress(Tr::tr("The local workspace listens at %1").arg(endpoint->url.toString()));
    QCoreApplication::exec();
    removeEndpoint();
    return Exit::Passed;
}

Exit stopCommand()
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find();
    const Result<bool> stopped = workspace ? workspace->stop() : stopBySignal();
    if (!stopped)
        return reportError(stopped.error());
    printResult(*stopped ? Tr::tr("The local workspace has stopped.") : Tr::tr("The local workspace is not running."));
    return Exit::Passed;
}

} // namespace flowbench::cli
