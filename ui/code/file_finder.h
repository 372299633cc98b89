#pragma once

#include "ui/common/latest_work.h"

#include <QLineEdit>

class QStringListModel;

namespace flowbench::ui {

class Workbench;

/// Finds a file of the bundle, or of the kept run that is shown, by a part of its path, and asks for its code.
class FileFinder : public QLineEdit {
    Q_OBJECT

public:
    explicit FileFinder(Workbench &bench);

protected:
    void focusInEvent(QFocusEvent *event) override;

private:
    Workbench &m_bench;
    QStringListModel *m_files;
    LatestWork m_listing;
};

} // namespace flowbench::ui
