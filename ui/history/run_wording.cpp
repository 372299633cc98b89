#include "ui/history/run_wording.h"

#include <QDateTime>
#include <QLocale>

namespace flowbench::ui {

Appearance statusLook(RunStatus status)
{
    switch (status) {
    case RunStatus::Passed:
        return {Tr::tr("Passed"), u"success"_s, Tone::Good};
    case RunStatus::NotPassed:
        return {Tr::tr("Not passed"), u"failed"_s, Tone::Bad};
    case RunStatus::CouldNotRun:
        return {Tr::tr("Could not run"), u"warning"_s, Tone::Bad};
    case RunStatus::Interrupted:
        return {Tr::tr("Interrupted"), u"canceled"_s, Tone::Caution};
    case RunStatus::Running:
        break;
    }
    return stateLook(State::Running);
}

Appearance statusLook(const RunSummary &run)
{
    if (run.isAttached && run.status == RunStatus::Passed)
        return stateLook(State::Success);
    if (run.isAttached && run.status == RunStatus::NotPassed)
        return {Tr::tr("Did not succeed"), u"failed"_s, Tone::Bad};
    return statusLook(run.status);
}

QString timestampText(qint64 milliseconds)
{
    const QDateTime moment = QDateTime::fromMSecsSinceEpoch(milliseconds);
    return moment.toString(moment.date() == QDate::currentDate() ? u"HH:mm:ss"_s : u"yyyy-MM-dd HH:mm"_s);
}

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace flowbench::ui
