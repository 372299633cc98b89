#include "ui/common/wording.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

namespace flowbench::ui {

Appearance stateLook(State state)
{
    switch (state) {
    case State::Waiting:
        return {Tr::tr("Waiting"), u"waiting"_s, Tone::Muted};
    case State::Pending:
        return {Tr::tr("Pending"), u"pending"_s, Tone::Accent};
    case State::Running:
        return {Tr::tr("Running"), u"running"_s, Tone::Accent};
    case State::Success:
        return {Tr::tr("Succeeded"), u"success"_s, Tone::Good};
    case State::SuccessWithFailures:
        return {Tr::tr("Succeeded with failures"), u"warning"_s, Tone::Caution};
    case State::Failed:
        return {Tr::tr("Failed"), u"failed"_s, Tone::Bad};
    case State::TimedOut:
        return {Tr::tr("Timed out"), u"pending"_s, Tone::Bad};
    case State::Canceled:
        return {Tr::tr("Cancelled"), u"canceled"_s, Tone::Caution};
    case State::Excluded:
        return {Tr::tr("Excluded"), u"skipped"_s, Tone::Muted};
    case State::UpstreamFailed:
        return {Tr::tr("Upstream failed"), u"skipped"_s, Tone::Caution};
    case State::UpstreamCanceled:
        return {Tr::tr("Upstream cancelled"), u"skipped"_s, Tone::Muted};
    case State::Disabled:
        return {Tr::tr("Disabled"), u"disabled"_s, Tone::Muted};
    case State::Skipped:
        return {Tr::tr("Skipped"), u"skipped"_s, Tone::Muted};
    case State::Unknown:
        break;
    }
    return {Tr::tr("Unknown"), u"warning"_s, Tone::Caution};
}

Appearance taskTypeLook(const QString &type)
{
    const TaskTraits &traits = traitsOf(taskKindForName(type));
    return {traits.name == type ? Tr::tr(traits.label) : type, traits.icon};
}

Appearance flowLook(const QString &state)
{
    static const QHash<QString, State> alike{
        {u"QUEUED"_s, State::Waiting},    {u"STARTING"_s, State::Running}, {u"RUNNING"_s, State::Running},
        {u"COMPLETED"_s, State::Success}, {u"FAILED"_s, State::Failed},    {u"SKIPPED"_s, State::UpstreamFailed},
        {u"STOPPED"_s, State::Canceled},  {u"IDLE"_s, State::Skipped},     {u"EXCLUDED"_s, State::Excluded}};
    return stateLook(alike.value(state, State::Unknown));
}

Appearance eventLook(const QString &level)
{
    if (level == u"ERROR" || level == u"WARN")
        return problemLook(level == u"ERROR" ? Diagnostic::Level::Error : Diagnostic::Level::Warning);
    return {level == u"INFO" ? Tr::tr("Info") : level, u"info"_s, Tone::Muted};
}

Appearance dbtLook(const QString &status)
{
    static const QHash<QString, Appearance> looks{
        {u"running"_s, stateLook(State::Running)},
        {u"success"_s, stateLook(State::Success)},
        {u"skipped"_s, stateLook(State::Skipped)},
        {u"fail"_s, stateLook(State::Failed)},
        {u"pass"_s, {Tr::tr("Passed"), u"success"_s, Tone::Good}},
        {u"warn"_s, problemLook(Diagnostic::Level::Warning)},
        {u"error"_s, problemLook(Diagnostic::Level::Error)},
        {u"runtime error"_s, problemLook(Diagnostic::Level::Error)},
    };
    return looks.value(status, {status, u"info"_s, Tone::Muted});
}

Appearance problemLook(Diagnostic::Level level)
{
    return level == Diagnostic::Level::Error ? Appearance{Tr::tr("Error"), u"failed"_s, Tone::Bad}
                                             : Appearance{Tr::tr("Warning"), u"warning"_s, Tone::Caution};
}

QString runIfPhrase(RunIf runIf)
{
    switch (runIf) {
    case RunIf::AtLeastOneSuccess:
        return Tr::tr("if one succeeded");
    case RunIf::NoneFailed:
        return Tr::tr("if none failed");
    case RunIf::AllDone:
        return Tr::tr("if all done");
    case RunIf::AtLeastOneFailed:
        return Tr::tr("if one failed");
    case RunIf::AllFailed:
        return Tr::tr("if all failed");
    case RunIf::AllSuccess:
        break;
    }
    return Tr::tr("if all succeeded");
}

QString hostText(const QUrl &workspace)
{
    return workspace.adjusted(QUrl::RemoveUserInfo).authority();
}

QString workspaceText(const QString &workspace)
{
    return RunRecord{.workspace = workspace}.isRemote() ? hostText(QUrl(workspace)) : Tr::tr("Local");
}

QString durationText(qint64 milliseconds)
{
    if (milliseconds < 100)
        return Tr::tr("%1 ms").arg(std::max<qint64>(milliseconds, 0));
    if (milliseconds < 60'000)
        return Tr::tr("%1 s").arg(QLocale().toString(double(milliseconds) / 1000, 'f', 1));
    return Tr::tr("%1 min %2 s").arg(milliseconds / 60'000).arg(milliseconds / 1000 % 60);
}

QString elapsedText(const TaskRecord &task)
{
    if (task.state == State::Running && task.startedMs > 0)
        return durationText(QDateTime::currentMSecsSinceEpoch() - task.startedMs);
    return task.durationMs > 0 && !wasSkipped(task.state) ? durationText(task.durationMs) : QString();
}

QString errorText(const TaskError &error)
{
    return error.type.isEmpty() ? error.message : Tr::tr("%1: %2").arg(error.type, error.message);
}

QString valueText(const QJsonValue &value)
{
    return value.isUndefined() ? Tr::tr("nothing") : QString::fromUtf8(compactJson(value));
}

QString joinWithDots(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString oneLine(const QString &text)
{
    constexpr qsizetype limit = 300;
    const QString start = text.left(limit).replace(u'\n', u'↵');
    return text.size() > limit ? start + u'…' : start;
}

QString withoutTerminalCodes(QString text)
{
    static const QRegularExpression code(uR"(\x1b\[[0-9;?]*[A-Za-z])"_s);
    return text.remove(code);
}

} // namespace flowbench::ui
