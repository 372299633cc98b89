#include "core/deploy/deployment.h"

#include "core/deploy/libraries.h"
#include "core/deploy/resource_references.h"

namespace flowbench {

Result<DeployedJob> deployedJob(const Bundle &bundle, const Deployment &deployment, const QString &key,
                                const QJsonObject &settings, const QMap<QString, qint64> &jobIds)
{
    std::optional<Error> firstError;
    const auto refuse = [&](const QString &message, const JsonPath &path) {
        if (!firstError)
            firstError = {Error::Kind::BadInput, message, bundle.locateInJob(key, path)};
    };

    ResourceReferences references(bundle, jobIds);
    const auto resolveText = [&](const QString &text, const JsonPath &path) -> QJsonValue {
        const Result<QString> resolved = references.resolve(text);
        if (!resolved) {
            refuse(resolved.error().message, path);
            return text;
        }
        // The same text from a scenario never passes through a deploy, so only the bundle's own is refused.
        for (const Substitution &left : findSubstitutions(*resolved)) {
            if (compactJson(bundle.jobSettings(key)).contains(left.text.toUtf8()))
                refuse(Tr::tr("%1 is no reference that a deploy can resolve.").arg(left.text), path);
        }
        bool isNumber = false;
        const qint64 number = resolved->toLongLong(&isNumber);
        return isNumber && path.endsWith(u"job_id"_s) && path.value(path.size() - 2) == u"run_job_task"
                   ? QJsonValue(number)
                   : QJsonValue(*resolved);
    };

    QJsonObject body = mapTexts(settings, resolveText).toObject();
    body = mapLocalLibraries(body, [&](const QString &pattern, const JsonPath &path) {
        const QStringList files = deployment.libraries.value(pattern);
        if (files.isEmpty())
            refuse(Tr::tr("The library '%1' matches no file, and no artifact builds one.").arg(pattern), path);
        return files;
    });
    body.remove(u"permissions");
    body.remove(u"lifecycle");
    if (firstError)
        return fail(*firstError);
    return DeployedJob{body, references.warnings()};
}

} // namespace flowbench
