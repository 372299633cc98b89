#pragma once

#include "ui/common/latest_work.h"

#include <QLineEdit>

class QStringListModel;

namespace flowbench::ui {

class Navigation;
class ShownRun;

/// A search field that finds a file of the bundle, or of the shown kept run, by a part of its path, and opens it.
class FileFinder : public QLineEdit {
    Q_OBJECT

public:
    FileFinder(Navigation &navigation, ShownRun &shown);

protected:
    void focusInEvent(QFocusEvent *event) override;

private:
    Navigation &m_navigation;
    ShownRun &m_shown;
    QStringListModel *m_files;
    LatestWork m_listing;
};

} // namespace flowbench::ui
