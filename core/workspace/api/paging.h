#pragma once

#include "core/workspace/rest/router.h"

namespace flowbench {

/// A stretch of a list. Its tokens count entries.
struct Page {
    static constexpr qsizetype usualSize = 100;

    qsizetype offset = 0;
    qsizetype size = usualSize;

    /// Of the arrays inside one job or run, which Jobs 2.0 and 2.1 give whole.
    [[nodiscard]] static Result<Page> ofArrays(const ApiCall &call);
    /// Of a list, by `limit`, and `page_token` or `offset`.
    [[nodiscard]] static Result<Page> ofList(const ApiCall &call, qsizetype maxSize);

    /// Cuts the named arrays, and adds `next_page_token` when more follows.
    [[nodiscard]] QJsonObject cut(QJsonObject object, const QStringList &arrays) const;
    /// The answer to a call for a list of `total` entries. One whose own arrays were cut gets `has_more`.
    [[nodiscard]] QJsonObject listAnswer(const QString &key, const QJsonArray &entries, qsizetype total) const;
};

/// Whether it is a call of Jobs 2.0 or 2.1.
[[nodiscard]] bool isOldVersion(const ApiCall &call);

} // namespace flowbench
