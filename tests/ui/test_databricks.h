#pragma once

#include "core/run/client/rest_client.h"
#include "support/temp_folder.h"

#include <QProcess>
#include <QTcpServer>

namespace flowbench::test {

/// A `flowbench serve --as-databricks` with a home of its own. While it exists, this program has these profiles:
/// `test` for it, `stale` with a token that it refuses, and `silent` for a server that never answers.
class TestDatabricks {
public:
    TestDatabricks();
    ~TestDatabricks();
    Q_DISABLE_COPY_MOVE(TestDatabricks)

    [[nodiscard]] const QUrl &url() const { return m_url; }
    [[nodiscard]] RestClient rest() const { return {m_url, m_token}; }
    /// Of the jobs that runs have made there.
    [[nodiscard]] QStringList copyNames() const;
    [[nodiscard]] bool wasSilentCalled() const { return m_silent.hasPendingConnections(); }
    void dropSilentCalls();
    /// While frozen, it answers nothing.
    void setFrozen(bool isFrozen) const;

private:
    TempFolder m_home;
    QProcess m_server;
    QTcpServer m_silent;
    QUrl m_url;
    QByteArray m_token;
};

} // namespace flowbench::test
