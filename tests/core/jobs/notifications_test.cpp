#include "core/results/record/notifications.h"
#include "support/json_text.h"
#include "support/test_registry.h"

#include <QTest>

using namespace flowbench;

namespace {

/// Each recipient is named after the event that reaches it.
QString listeners(const QString &options, const QString &mailOptions = {})
{
    return "'email_notifications': {" + mailOptions
           + "'on_start': ['start'], 'on_success': ['success'], 'on_failure': ['failure'],"
             "'on_duration_warning_threshold_exceeded': ['slow']},"
             "'webhook_notifications': {'on_failure': [{'id': 'pager'}]},"
             "'health': {'rules': [{'metric': 'RUN_DURATION_SECONDS', 'op': 'GREATER_THAN', 'value': 5}]},"
             "'notification_settings': {"
           + options + '}';
}

QString told(const QString &job, const RunRecord &record)
{
    QStringList recipients;
    for (const Notification &notification : notificationsFor(Job(test::object('{' + job + '}')), record))
        recipients.append(notification.recipient);
    return recipients.join(' ');
}

QString toldOfTask(const QString &options, State state, const QList<Attempt> &attempts)
{
    RunRecord record{.result = State::Running};
    record.tasks["a"] = {.state = state, .attempts = attempts};
    return told("'tasks': [{'task_key': 'a', 'notebook_task': {}, " + listeners(options) + "}]", record);
}

} // namespace

class NotificationsTest : public QObject {
    Q_OBJECT

private slots:
    void aJobTellsOfWhatHasHappened()
    {
        const QString job = listeners({});
        QCOMPARE(told(job, {.result = State::Pending}), "");
        QCOMPARE(told(job, {.result = State::Running}), "start");
        QCOMPARE(told(job, {.result = State::Running, .durationMs = 5001}), "start slow");
        QCOMPARE(told(job, {.result = State::Success, .durationMs = 5000}), "start success");
        QCOMPARE(told(job, {.result = State::SuccessWithFailures}), "start success");
        for (const State state : {State::Failed, State::TimedOut, State::Canceled})
            QCOMPARE(told(job, {.result = state}), "start failure pager");
        QCOMPARE(told(job, {.result = State::Skipped}), "failure pager");
    }

    void skippedAndCancelledRunsCanBeMuted()
    {
        const QString noSkipped = "'no_alert_for_skipped_runs': true";
        const QString noCancelled = "'no_alert_for_canceled_runs': true";
        QCOMPARE(told(listeners(noSkipped), {.result = State::Skipped}), "");
        QCOMPARE(told(listeners({}, noSkipped + ','), {.result = State::Skipped}), "pager");
        QCOMPARE(told(listeners(noCancelled), {.result = State::Canceled}), "start");
        QCOMPARE(told(listeners(noSkipped + ',' + noCancelled), {.result = State::Failed}), "start failure pager");
    }

    void aTaskTellsOfEachAttemptUnlessToldToWaitForTheLast()
    {
        const QString onLast = "'alert_on_last_attempt': true";
        const Attempt slowFailure{.state = State::Failed, .durationMs = 6000};
        const Attempt success{State::Success};
        QCOMPARE(toldOfTask({}, State::Success, {slowFailure, success}), "start failure pager slow success");
        QCOMPARE(toldOfTask(onLast, State::Success, {slowFailure, success}), "start slow success");
        QCOMPARE(toldOfTask(onLast, State::Pending, {slowFailure}), "start slow");
        QCOMPARE(toldOfTask(onLast, State::Failed, {slowFailure, slowFailure}), "start slow failure pager");
        QCOMPARE(toldOfTask({}, State::UpstreamFailed, {}), "");
    }
};

FLOWBENCH_TEST(NotificationsTest)
#include "notifications_test.moc"
