#include "core/workspace/data_api/data_api.h"

#include "core/common/base/json.h"
#include "core/workspace/data_api/catalog_api.h"
#include "core/workspace/data_api/secrets_api.h"
#include "core/workspace/data_api/sql_objects_api.h"
#include "core/workspace/data_api/statements_api.h"
#include "core/workspace/data_api/volume_files_api.h"
#include "core/workspace/data_api/workspace_files_api.h"
#include "core/workspace/scheduler/scheduler.h"

namespace flowbench {
namespace {

/// Lists the long-term support runtimes. A job may also name any other runtime.
QJsonObject sparkVersions(const ApiCall &)
{
    const auto version = [](const QString &runtime, const QString &spark, const QString &scala) {
        return QJsonObject{{u"key"_s, u"%1.x-scala%2"_s.arg(runtime, scala)},
                           {u"name"_s, u"%1 LTS (includes Apache Spark %2, Scala %3)"_s.arg(runtime, spark, scala)}};
    };
    const QJsonArray versions{version(u"15.4"_s, u"3.5.0"_s, u"2.12"_s), version(u"16.4"_s, u"3.5.2"_s, u"2.12"_s),
                              version(u"17.3"_s, u"4.0.0"_s, u"2.13"_s)};
    return {{u"versions"_s, versions}};
}

} // namespace

DataApi::DataApi(Router &router, Scheduler &scheduler, SandboxStore &sandboxes, StateStore &state)
    : m_statements(new StatementsApi(router, scheduler, this))
{
    addWorkspaceFilesApi(router);
    addVolumeFilesApi(router);
    addCatalogApi(router, CatalogEditor(scheduler.compute(), *m_statements));
    addSecretsApi(router, state, sandboxes.unpreparedPersistentSandbox());
    addSqlObjectsApi(router, scheduler.sqlStore(), state, sandboxes.unpreparedPersistentSandbox());
    router.add("GET /api/2.0/clusters/spark-versions", sparkVersions);
    router.add("GET /api/2.1/clusters/spark-versions", sparkVersions);
    connect(&sandboxes, &SandboxStore::removed, m_statements, &StatementsApi::cancelAllIn);
}

bool DataApi::isBusy() const
{
    return m_statements->isBusy();
}

} // namespace flowbench
