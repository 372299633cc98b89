#include "core/jobs/notifications.h"

#include <QJsonArray>

#include <algorithm>

namespace flowbench {
namespace {

/// The events of one run, or one attempt, under a job's or a task's settings.
QStringList eventsOf(const QJsonObject &settings, State state, qint64 durationMs)
{
    const QJsonValue options = settings[u"notification_settings"];
    const bool mutesSkipped = options[u"no_alert_for_skipped_runs"].toBool()
                              || settings[u"email_notifications"][u"no_alert_for_skipped_runs"].toBool();
    if (state == State::Skipped)
        return mutesSkipped ? QStringList() : QStringList{u"on_failure"_s};
    QStringList events{u"on_start"_s};
    if (state == State::Success || state == State::SuccessWithFailures)
        events.append(u"on_success"_s);
    else if (state != State::Canceled || !options[u"no_alert_for_canceled_runs"].toBool())
        events.append(u"on_failure"_s);
    for (const QJsonValue rule : settings[u"health"][u"rules"].toArray()) {
        if (rule[u"metric"] == u"RUN_DURATION_SECONDS"_s && durationMs > rule[u"value"].toInteger() * 1000)
            events.append(u"on_duration_warning_threshold_exceeded"_s);
    }
    return events;
}

void addOnce(QList<Notification> &told, const Notification &next)
{
    if (std::none_of(told.begin(), told.end(), [&](const Notification &earlier) {
            return earlier.recipient == next.recipient && earlier.event == next.event;
        }))
        told.append(next);
}

void tell(QList<Notification> &told, const QJsonObject &settings, const QStringList &events, const QString &task)
{
    for (const QString &event : events) {
        for (const QString &channel : {u"email"_s, u"webhook"_s}) {
            for (const QJsonValue entry : settings[channel + u"_notifications"_s][event].toArray())
                addOnce(told, {entry.toString(entry[u"id"].toString()), event, channel, task});
        }
    }
}

/// An alert task tells of each evaluation, and a legacy one only of a triggered alert.
void tellSubscribers(QList<Notification> &told, const Task &task, const QString &alertState)
{
    const QJsonObject kind = task.kindSettings();
    const QJsonValue legacy = kind[u"alert"];
    if (legacy.isObject() && (alertState != u"TRIGGERED" || legacy[u"pause_subscriptions"].toBool()))
        return;
    const QString event = u"on_alert_"_s + alertState.toLower();
    for (const QJsonValue entry : kind[u"subscribers"].toArray(legacy[u"subscriptions"].toArray())) {
        const QString user = entry[u"user_name"].toString();
        addOnce(told,
                {entry[u"destination_id"].toString(user), event, user.isEmpty() ? u"webhook"_s : u"email"_s, task.key});
    }
}

void tellOfTask(QList<Notification> &told, const Task &task, const TaskRecord &record)
{
    const bool onlyLast = task.settings[u"notification_settings"][u"alert_on_last_attempt"].toBool();
    for (const Attempt &attempt : onlyLast ? record.attempts.mid(record.attempts.size() - 1) : record.attempts)
        tell(told, task.settings, eventsOf(task.settings, attempt.state, attempt.durationMs), task.key);
    if (record.alertState)
        tellSubscribers(told, task, *record.alertState);
    for (const TaskRecord &iteration : task.body ? record.iterations : QList<TaskRecord>())
        tellOfTask(told, *task.body, iteration);
}

} // namespace

QList<Notification> notificationsFor(const Job &job, const RunRecord &record)
{
    QList<Notification> told;
    tell(told, job.settings(), eventsOf(job.settings(), record.result, record.durationMs), {});
    for (const Task *task : job.inRunOrder())
        tellOfTask(told, *task, record.tasks.value(task->key));
    return told;
}

} // namespace flowbench
