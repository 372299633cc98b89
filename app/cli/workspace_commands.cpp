#include "commands.h"
#include "core/base/files.h"
#include "core/client/local_workspace.h"
#include "core/workspace/api/workspace_server.h"
#include "core/workspace/compute/local_compute.h"
#include "interrupt.h"
#include "terminal.h"

#include <QLockFile>

namespace flowbench::cli {
namespace {

constexpr std::chrono::minutes idleLimit{30};
// A client that looks for a workspace holds the lock for an instant.
constexpr int lockWaitMs = 500;

} // namespace

Exit serveCommand()
{
    if (const Result<> made = makeFolder(workspaceFolder(), FileAccess::OwnerOnly); !made)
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

    Result<StateStore> state = StateStore::open(workspaceFolder());
    if (!state)
        return reportError(state.error());
    const std::unique_ptr<Compute> compute = createLocalCompute(workspaceFolder() + u"/engine"_s);
    WorkspaceServer server(*compute, *state, workspaceFolder() + u"/sandboxes"_s, idleLimit);
    const Result<Endpoint> endpoint = server.listen();
    if (const Result<> published = endpoint.and_then(writeEndpoint); !published)
        return reportError(published.error());
    printProgress(Tr::tr("The local workspace listens at %1").arg(endpoint->url.toString()));

    QObject::connect(&server, &WorkspaceServer::done, &server, &QCoreApplication::quit);
    const std::stop_callback onInterrupt(interruptToken(), [&server] {
        QMetaObject::invokeMethod(&server, &WorkspaceServer::done, Qt::QueuedConnection);
    });
    QCoreApplication::exec();
    removeEndpoint();
    return Exit::Passed;
}

Exit stopCommand()
{
    const std::unique_ptr<LocalWorkspace> workspace = LocalWorkspace::find();
    if (const Result<bool> stopped = workspace ? workspace->stop() : false; !stopped)
        return reportError(stopped.error());
    printResult(workspace ? Tr::tr("The local workspace has stopped.") : Tr::tr("The local workspace is not running."));
    return Exit::Passed;
}

} // namespace flowbench::cli
