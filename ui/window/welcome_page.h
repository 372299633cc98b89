#pragma once

#include <QWidget>

class QBoxLayout;

namespace flowbench::ui {

/// What the window shows until a bundle is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(const QStringList &recentBundles);

signals:
    void browseRequested();
    void sampleRequested();
    void historyRequested();
    void bundleRequested(const QString &root);

private:
    void addRecent(QBoxLayout &layout, const QStringList &roots);
};

} // namespace flowbench::ui
