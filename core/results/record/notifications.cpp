#include "core/results/record/notifications.h"

#include <algorithm>

namespace flowbench {
namespace {

/// Returns the notification events that a run or attempt has triggered so far, under a job's or task's settings.
QStringList eventsOf(const QJsonObject &settings, State state, qint64 durationMs)
{
    const QJsonValue options = settings[u"notification_settings"];
    if (state == State::Skipped)
        return options[u"no_alert_for_skipped_runs"].toBool() ? QStringList() : QStringList{u"on_failure"_s};
    if (state == State::Waiting || state == State::Pending)
        return {};
    QStringList events{u"on_start"_s};
    if (state == State::Success || state == State::SuccessWithFailures)
        events.append(u"on_success"_s);
    else if (hasEnded(state) && (state != State::Canceled || !options[u"no_alert_for_canceled_runs"].toBool()))
        events.append(u"on_failure"_s);
    for (const QJsonValue rule : settings[u"health"][u"rules"].toArray()) {
        if (rule[u"metric"] == u"RUN_DURATION_SECONDS"_s && double(durationMs) > rule[u"value"].toDouble() * 1000)
            events.append(u"on_duration_warning_threshold_exceeded"_s);
    }
    return events;
}

void addOnce(QList<Notification> &sent, const Notification &next)
{
    if (std::none_of(sent.begin(), sent.end(), [&](const Notification &earlier) {
            return earlier.recipient == next.recipient && earlier.event == next.event;
        }))
        sent.append(next);
}

void addNotifications(QList<Notification> &sent, const QJsonObject &settings, const QStringList &events,
                      const QString &task)
{
    for (const QString &event : events) {
        for (const QString &channel : {u"email"_s, u"webhook"_s}) {
            for (const QJsonValue entry : settings[channel + u"_notifications"_s][event].toArray())
                addOnce(sent, {entry.toString(entry[u"id"].toString()), event, channel, task});
        }
    }
}

/// An alert task notifies on every evaluation, but a legacy SQL alert task only when the alert is triggered.
void addAlertNotifications(QList<Notification> &sent, const Task &task, const QString &alertState)
{
    const QJsonObject kind = task.kindSettings();
    const QJsonValue legacy = kind[u"alert"];
    if (legacy.isObject() && (alertState != u"TRIGGERED" || legacy[u"pause_subscriptions"].toBool()))
        return;
    const QString event = u"on_alert_"_s + alertState.toLower();
    for (const QJsonValue entry : kind[u"subscribers"].toArray(legacy[u"subscriptions"].toArray())) {
        const QString user = entry[u"user_name"].toString();
        addOnce(sent,
                {entry[u"destination_id"].toString(user), event, user.isEmpty() ? u"webhook"_s : u"email"_s, task.key});
    }
}

void addTaskNotifications(QList<Notification> &sent, const Task &task, const TaskRecord &record)
{
    const bool failsOnlyOnLast = task.settings[u"notification_settings"][u"alert_on_last_attempt"].toBool();
    for (const Attempt &attempt : record.attempts) {
        QStringList events = eventsOf(task.settings, attempt.state, attempt.durationMs);
        if (failsOnlyOnLast && (&attempt != &record.attempts.last() || !hasEnded(record.state)))
            events.removeOne(u"on_failure"_s);
        addNotifications(sent, task.settings, events, task.key);
    }
    if (record.alertState)
        addAlertNotifications(sent, task, *record.alertState);
    for (const TaskRecord &iteration : task.body ? record.iterations : QList<TaskRecord>())
        addTaskNotifications(sent, *task.body, iteration);
}

} // namespace

QList<Notification> notificationsFor(const Job &job, const RunRecord &record)
{
    QList<Notification> sent;
    QJsonObject settings = job.settings();
    // Under `email_notifications`, its deprecated location, this option mutes only email.
    if (record.result == State::Skipped
        && job.settings()[u"email_notifications"][u"no_alert_for_skipped_runs"].toBool())
        settings.remove(u"email_notifications");
    addNotifications(sent, settings, eventsOf(settings, record.result, record.durationMs), {});
    for (const Task *task : job.inRunOrder())
        addTaskNotifications(sent, *task, record.tasks.value(task->key));
    return sent;
}

} // namespace flowbench
