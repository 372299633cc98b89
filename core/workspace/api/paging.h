#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// One page of a list. Page tokens are offsets into the list.
struct Page {
    static constexpr qsizetype usualSize = 100;

    qsizetype offset = 0;
    qsizetype size = usualSize;

    /// Returns the requested page of the arrays inside one job or run. Jobs 2.0 and 2.1 do not page these arrays.
    [[nodiscard]] static Result<Page> ofArrays(const ApiCall &call);
    /// Returns the page that a list call requests with `limit` and either `page_token` or `offset`.
    [[nodiscard]] static Result<Page> ofList(const ApiCall &call, qsizetype maxSize);

    /// Cuts the named arrays down to this page, and adds `next_page_token` if more entries follow.
    [[nodiscard]] QJsonObject cut(QJsonObject object, const QStringList &arrays) const;
    /// Returns the response for this page of `total` entries. An entry whose own arrays were cut gets `has_more`.
    [[nodiscard]] QJsonObject listAnswer(const QString &key, const QJsonArray &entries, qsizetype total) const;
};

/// Returns whether the call uses Jobs 2.0 or 2.1.
[[nodiscard]] bool isOldVersion(const ApiCall &call);

} // namespace flowbench
