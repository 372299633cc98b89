#pragma once

#include "window_driver.h"

namespace flowbench::test {

/// For a test class whose every test starts with the shop's `orders` job open in a new window.
class OpenShop : public QObject {
    Q_OBJECT

protected:
    std::unique_ptr<WindowDriver> m_user;

private slots:
    void initTestCase() { m_home.emplace(); }
    void cleanupTestCase() { m_home.reset(); }
    void init()
    {
        m_user = std::make_unique<WindowDriver>();
        QVERIFY(m_user->open());
        prepare();
    }
    void cleanup() { m_user.reset(); }

private:
    virtual void prepare() {}

    std::optional<TestHome> m_home;
};

} // namespace flowbench::test
