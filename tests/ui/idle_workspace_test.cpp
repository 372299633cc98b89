#include "core/common/base/files.h"
#include "core/run/client/rest_client.h"
#include "core/workspace/api/workspace_server.h"
#include "core/workspace/compute/local_compute.h"
#include "support/test_registry.h"
#include "window_driver.h"

#include <QLockFile>
#include <QSignalSpy>

using namespace flowbench;
using test::WindowDriver;

namespace {

/// Longer than the time between any two of the window's polls.
constexpr std::chrono::seconds idleLimit{3};

constexpr auto idleRun = R"({"run_name": "once", "tasks": [
    {"task_key": "same", "condition_task": {"op": "EQUAL_TO", "left": "a", "right": "a"}}]})";

} // namespace

/// The workspace is served by the test itself, since the program's own waits half an hour.
class IdleWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void showingAnEndedRunLetsTheWorkspaceEnd()
    {
        const test::TestHome home;
        WindowDriver user;
        QVERIFY(makeFolder(workspaceFolder(), FileAccess::OwnerOnly));
        QLockFile lock(workspaceLockFile());
        Result<StateStore> state = StateStore::open(workspaceFolder());
        QVERIFY(lock.tryLock() && state);
        const std::unique_ptr<Compute> compute = createLocalCompute(workspaceFolder() + "/engine");
        WorkspaceServer server(*compute, *state, workspaceFolder() + "/sandboxes", idleLimit);
        const Result<Endpoint> endpoint = server.listen();
        QVERIFY(endpoint.and_then(writeEndpoint));

        QVERIFY(RestClient(endpoint->url, endpoint->token)
                    .post("/api/2.2/jobs/runs/submit", parseJson(idleRun)->toObject()));
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("welcomeRunList").size(), 1, test::patienceMs);
        user.clickRow("welcomeRunList", 0);
        QTRY_COMPARE_WITH_TIMEOUT(user.face("same").status.word, "Succeeded", test::patienceMs);

        QVERIFY(QSignalSpy(&server, &WorkspaceServer::done).wait(test::patienceMs));
        QVERIFY(user.text("keptBanner").endsWith("read-only here."));
    }
};

FLOWBENCH_TEST(IdleWorkspaceTest)
#include "idle_workspace_test.moc"
