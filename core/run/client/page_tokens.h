#pragma once

#include "core/common/base/result.h"

#include <QSet>

namespace flowbench {

/// Ends a listing whose pages lead in a circle, or on for ever.
class PageTokens {
public:
    /// Before the page of that token is asked for.
    [[nodiscard]] Result<> take(const QString &token)
    {
        constexpr qsizetype mostPages = 1000;
        if (m_seen.contains(token) || m_seen.size() >= mostPages)
            return fail(Error::Kind::Network, Tr::tr("The pages of the workspace's answer do not end."));
        m_seen.insert(token);
        return {};
    }

private:
    QSet<QString> m_seen;
};

} // namespace flowbench
