#include "core/workspace/data_api/calls.h"

#include <QJsonArray>

namespace flowbench {
namespace {

constexpr int largestPage = 1000;

} // namespace

void addSandboxCall(Router &router, const QByteArray &route,
                    const std::function<ApiResult(const ApiCall &, const Sandbox &)> &handler)
{
    router.add(route, [&router, handler](const ApiCall &call) -> ApiResult {
        return handler(call, TRY(router.sandboxOf(call)));
    });
}

void addDeferredSandboxCall(Router &router, const QByteArray &route,
                            const std::function<void(const ApiCall &, const Sandbox &, const ApiReply &)> &handler)
{
    router.addDeferred(route, [&router, handler](const ApiCall &call, const ApiReply &reply) {
        if (const Result<Sandbox> sandbox = router.sandboxOf(call))
            handler(call, *sandbox, reply);
        else
            reply(fail(sandbox.error()));
    });
}

void addFileCall(Router &router, const QByteArray &route,
                 const std::function<ApiResult(const ApiCall &, const Sandbox &)> &handler)
{
    addDeferredSandboxCall(router, route,
                           [&router, handler](const ApiCall &call, const Sandbox &sandbox, const ApiReply &reply) {
                               router.fileWork().add([=] { return handler(call, sandbox); }, reply);
                           });
}

void addRawFileCall(Router &router, const QByteArray &route,
                    const std::function<Result<HttpResponse>(const ApiCall &, const Sandbox &)> &handler)
{
    router.addRaw(route, [&router, handler](const ApiCall &call, const HttpResponder &respond) {
        const auto work = [=, found = router.sandboxOf(call)] {
            const Result<HttpResponse> response =
                found.and_then([&](const Sandbox &sandbox) { return handler(call, sandbox); });
            return response ? *response : responseFor(fail(response.error()));
        };
        router.fileWork().add(work, respond);
    });
}

ApiResult pageOf(const ApiCall &call, const Listing &listing, QStringList keys,
                 const std::function<QJsonObject(const QString &key)> &entryFor)
{
    bool isNumber = true;
    const QString sizeText = call.text(listing.pageSize);
    const int wanted = sizeText.isEmpty() ? 0 : sizeText.toInt(&isNumber);
    if (!isNumber || wanted < 0)
        return badInput(u"%1 must be a whole number, and not negative."_s.arg(listing.pageSize));
    const QByteArray token = call.text(u"page_token").toUtf8();
    if (QByteArray::fromHex(token).toHex() != token)
        return badInput(u"Invalid page_token."_s);

    keys.sort();
    keys.removeDuplicates();
    const qsizetype end = std::min(wanted > 0 ? wanted : largestPage, largestPage);
    auto next = std::ranges::lower_bound(keys, QString::fromUtf8(QByteArray::fromHex(token)));
    QJsonArray entries;
    for (; next != keys.end() && entries.size() < end; ++next)
        entries.append(entryFor(*next));
    QJsonObject page{{listing.entries, entries}};
    if (next != keys.end())
        page.insert(u"next_page_token", QString::fromLatin1(next->toUtf8().toHex()));
    return page;
}

Result<QByteArray> decodedBase64(const QString &text, const QString &field)
{
    const QByteArray joined = text.toUtf8().replace('\n', "").replace('\r', "");
    const auto decoded = QByteArray::fromBase64Encoding(joined, QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        return failWithCode(Error::Kind::BadInput, u"MALFORMED_REQUEST"_s, u"%1 is not valid Base64."_s.arg(field));
    return *decoded;
}

} // namespace flowbench
