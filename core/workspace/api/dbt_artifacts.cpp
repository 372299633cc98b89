#include "core/workspace/api/dbt_artifacts.h"

#include "core/common/base/archives.h"
#include "core/common/base/background.h"
#include "core/common/base/endpoint.h"
#include "core/common/base/files.h"
#include "core/workspace/rest/router.h"
#include "core/workspace/scheduler/job_run.h"
#include "core/workspace/scheduler/task_run.h"
#include "core/workspace/scheduler/tasks/redactor.h"

#include <QDirIterator>
#include <QUrlQuery>

namespace flowbench {

namespace {

Result<QByteArray> packFolder(const QDir &folder, const Redactor &redactor)
{
    ArchiveFiles files;
    for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
        const QString path = walk.next();
        const QByteArray content = TRY(readFile(path));
        const QString text = QString::fromUtf8(content);
        files.insert(folder.relativeFilePath(path),
                     (path.endsWith(u".json") ? redactor.redactedJson(text) : redactor.redacted(text)).toUtf8());
    }
    return packArchive(files);
}

} // namespace

QString DbtArtifacts::linkFor(const TaskRun &run, std::chrono::seconds life) const
{
    const QString path = u"/dbt-artifacts/%1/dbt-output.tar.gz"_s.arg(run.id());
    const QString expiry = QString::number(QDateTime::currentSecsSinceEpoch() + life.count());
    return u"%1%2?expires=%3&signature=%4"_s.arg(m_scheduler.workspaceUrl(), path, expiry,
                                                 QString::fromLatin1(signature(path, expiry)));
}

QByteArray DbtArtifacts::signature(const QString &path, const QString &expiry) const
{
    return signatureOf(path + u'?' + expiry, m_scheduler.linkKey());
}

void DbtArtifacts::serve(const QUrl &link, const HttpResponder &respond)
{
    const QUrlQuery query(link);
    const QString expiry = query.queryItemValue(u"expires"_s);
    if (!isSameToken(signature(link.path(), expiry), query.queryItemValue(u"signature"_s).toLatin1()))
        return respond(refusal(403, u"PERMISSION_DENIED"_s, u"The link's signature is wrong."_s));
    if (expiry.toLongLong() < QDateTime::currentSecsSinceEpoch())
        return respond(refusal(403, u"PERMISSION_DENIED"_s, u"The link has expired."_s));
    const auto *run = qobject_cast<const TaskRun *>(
        m_scheduler.runForId(link.path().section(u'/', 2, 2).toLongLong()).value_or(nullptr));
    if (!run)
        return respond(refusal(404, u"RESOURCE_DOES_NOT_EXIST"_s, u"The run was deleted."_s));
    // The worker thread gets a copy of the secrets, since running tasks add to the sandbox's list.
    Sandbox sandbox = run->jobRun().stored().sandbox;
    sandbox.scrub = std::make_shared<SecretRedactor>(*sandbox.scrub);
    const auto pack = [folder = sandbox.dbtArtifactFolder(run->id()),
                       redactor = Redactor(sandbox)](const std::stop_token &) { return packFolder(folder, redactor); };
    inBackground(this, pack, [respond](const Result<QByteArray> &archive) {
        respond(archive ? HttpResponse{200, *archive, "application/gzip"}
                        : refusal(500, u"INTERNAL_ERROR"_s, archive.error().message));
    });
}

} // namespace flowbench
