#pragma once

#include "ui/common/latest_work.h"
#include "ui/state/drafts.h"

#include <QTimer>
#include <QWidget>

namespace flowbench::ui {

class Banner;
class FileCommands;
class Workbench;

/// Saves a draft of unsaved edits, and offers to restore the drafts that earlier windows left behind.
class RecoveryBar : public QWidget {
    Q_OBJECT

public:
    RecoveryBar(Workbench &bench, FileCommands &files);

private:
    void keepDraft();
    void offerNext();
    void restore();
    void finishRestoring();
    void dropOffered();

    Workbench &m_bench;
    FileCommands &m_files;
    Banner *m_banner;
    DraftFile m_own;
    QTimer m_debounceTimer;
    QList<Draft> m_lost;
    QString m_awaitedPath; ///< The path that is being opened to restore the first draft in `m_lost`.
    LatestWork m_searching;
};

} // namespace flowbench::ui
