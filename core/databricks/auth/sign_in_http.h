#pragma once

#include "core/common/base/json.h"

#include <QUrl>

#include <stop_token>

// Calls that are made before there is a token. Each blocks, follows no redirect, and is tried three times.
namespace flowbench {

struct HttpAnswer {
    int status = 0;
    QJsonObject json; ///< Empty for any other body.
    QUrl redirect;
};

/// Sends no credential.
[[nodiscard]] Result<HttpAnswer> getPublic(const QUrl &url, const std::stop_token &stop);

/// Waits a moment for the answer even after a stop request, since that may hold the only copy of a refresh token.
[[nodiscard]] Result<HttpAnswer> postForm(const QUrl &url, const TextMap &form, const QByteArray &authorization,
                                          const std::stop_token &stop);

[[nodiscard]] QByteArray formEncoded(const TextMap &form);

} // namespace flowbench
