#pragma once

#include "core/common/base/result.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>

namespace flowbench::ui {

/// An automatic backup of a scenario's unsaved text.
struct Draft {
    QString bundleRoot;
    QString path; ///< Empty for a scenario that had no file yet.
    QString job;
    QByteArray text;
    QDateTime written;
    QString file; ///< The path of the draft's own file.
};

/// One window's draft file in the home folder. Its lock tells other windows that the owner is still running.
class DraftFile {
public:
    DraftFile();
    /// Removes the draft: the window has closed normally, so its edits were saved or discarded.
    ~DraftFile();
    Q_DISABLE_COPY_MOVE(DraftFile)

    // These three queue their work in order and return at once. A draft is only a backup, so failures are ignored.
    void write(const Draft &draft);
    void clear();
    /// Removes a draft that another window left behind, once the work queued before has finished.
    void remove(const Draft &lost);

private:
    QString m_file;
    QLockFile m_lock;
    QThreadPool m_writer;
};

/// Returns the drafts of windows that did not close normally, newest first. Blocks.
[[nodiscard]] QList<Draft> lostDrafts();

} // namespace flowbench::ui
