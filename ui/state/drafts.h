#pragma once

#include "core/common/base/result.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>

namespace flowbench::ui {

/// A scenario's text that its window never got to save.
struct Draft {
    QString bundleRoot;
    QString path; ///< Empty for a scenario that had no file yet.
    QString job;
    QByteArray text;
    QDateTime written;
    QString file; ///< Where the draft itself is.
};

/// One window's draft in the home folder. A lock tells other windows that it is not lost.
class DraftFile {
public:
    DraftFile();
    /// The window has closed in the ordinary way, so its edits were saved or let go.
    ~DraftFile();
    Q_DISABLE_COPY_MOVE(DraftFile)

    // These return at once, and happen in order. A draft is a second chance, so a failure is not reported.
    void write(const Draft &draft);
    void clear();
    /// Removes another window's, after all that was asked for before.
    void remove(const Draft &lost);

private:
    QString m_file;
    QLockFile m_lock;
    QThreadPool m_writer;
};

/// Of windows that did not close in the ordinary way, newest first. Blocks.
[[nodiscard]] QList<Draft> lostDrafts();

} // namespace flowbench::ui
