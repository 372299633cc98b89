#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// Adds a route whose handler works in the caller's sandbox.
void addSandboxCall(Router &router, const QByteArray &route,
                    const std::function<ApiResult(const ApiCall &, const Sandbox &)> &handler);
void addDeferredSandboxCall(Router &router, const QByteArray &route,
                            const std::function<void(const ApiCall &, const Sandbox &, const ApiReply &)> &handler);
/// Like addSandboxCall(), for a handler that walks folders. It runs on a worker thread, so it may touch only files.
void addFileCall(Router &router, const QByteArray &route,
                 const std::function<ApiResult(const ApiCall &, const Sandbox &)> &handler);
/// Like addFileCall(), for a route whose request or response body is raw bytes.
void addRawFileCall(Router &router, const QByteArray &route,
                    const std::function<Result<HttpResponse>(const ApiCall &, const Sandbox &)> &handler);

/// The field names of a listing.
struct Listing {
    QString entries;
    QString pageSize = u"page_size"_s;
};

/// Returns one page of the entries with these keys. The page token is a key, so a client may delete while it pages.
[[nodiscard]] ApiResult pageOf(const ApiCall &call, const Listing &listing, QStringList keys,
                               const std::function<QJsonObject(const QString &key)> &entryFor);

[[nodiscard]] Result<QByteArray> decodedBase64(const QString &text, const QString &field);

[[nodiscard]] inline QJsonObject emptyAnswer()
{
    return {};
}

[[nodiscard]] inline tl::unexpected<Error> failWithCode(Error::Kind kind, const QString &code, const QString &message)
{
    return fail(Error{.kind = kind, .message = message, .code = code});
}

[[nodiscard]] inline tl::unexpected<Error> alreadyExists(const QString &message)
{
    return failWithCode(Error::Kind::Conflict, u"RESOURCE_ALREADY_EXISTS"_s, message);
}

[[nodiscard]] inline tl::unexpected<Error> notSupported(const QString &feature)
{
    return badInput(u"The local workspace does not support %1."_s.arg(feature));
}

} // namespace flowbench
