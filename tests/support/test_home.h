#pragma once

#include "support/temp_folder.h"

#include <QStringList>

namespace flowbench::test {

/// Gives everything a temporary home, and at its end stops the workspace that was started there.
class TestHome {
public:
    TestHome();
    ~TestHome();
    Q_DISABLE_COPY_MOVE(TestHome)

    [[nodiscard]] QString path(const QString &relative) const { return m_folder.path(relative); }

private:
    TempFolder m_folder;
};

/// Runs the command line to its end.
[[nodiscard]] std::pair<int, QString> runFlowbench(const QStringList &arguments, const QString &folder = {});

} // namespace flowbench::test
