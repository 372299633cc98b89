#pragma once

#include "test_databricks.h"
#include "ui/state/workspace_choice.h"
#include "window_driver.h"

#include <QComboBox>
#include <QDesktopServices>

namespace flowbench::test {

/// For a test class whose every test has a new window on a small bundle, and profiles for a real workspace.
class RemoteShop : public QObject {
    Q_OBJECT

public slots:
    /// In the browser's place.
    void openPage(const QUrl &page) { m_pages.append(page); }

protected:
    static constexpr int patienceMs = 300'000;

    /// Picks an entry of the toolbar's box.
    void choose(const QString &entry) const;
    /// Presses Run, and waits for the review.
    [[nodiscard]] bool openSheet() const;
    /// And accepts it.
    [[nodiscard]] bool startRun() const;
    void writeScenario(const QByteArray &text) const;
    [[nodiscard]] ui::Workbench &bench() const { return m_user->window.workbench(); }

    std::optional<TestDatabricks> m_databricks;
    std::unique_ptr<WindowDriver> m_user;
    QList<QUrl> m_pages;

private slots:
    void initTestCase();
    void cleanupTestCase();
    void init();
    void cleanup();

private:
    std::optional<TestHome> m_home;
};

} // namespace flowbench::test
