#pragma once

#include <QJsonObject>
#include <QStringList>

namespace flowbench {

/// Something that the reader of a run's verdict should know. docs/run-record.md lists the codes.
struct Notice {
    QString code;
    QString subject; ///< What it is about, such as a host. `accept` can name it.
    QString message;
    QString task; ///< Of the scenario's own job, also when a loop body or a child job gave the notice.
    QString file; ///< Relative to the bundle root.
    int line = 0;

    /// It says that the run may have gone otherwise on Databricks, so the run passes only if the scenario accepts it.
    [[nodiscard]] bool isDoubt() const;
    /// The message, after its place.
    [[nodiscard]] QString text() const;

    bool operator==(const Notice &) const = default;
};

using Notices = QList<Notice>;

/// The codes that Flowbench itself acts on.
namespace codes {
inline constexpr QStringView blockedHost = u"blocked-host";
inline constexpr QStringView unsupportedCall = u"unsupported-call";
inline constexpr QStringView otherResource = u"other-resource";
inline constexpr QStringView mutatorsNotRun = u"mutators-not-run";
inline constexpr QStringView missingTable = u"missing-table";
inline constexpr QStringView outdatedTask = u"outdated-task";
inline constexpr QStringView outdatedInputs = u"outdated-inputs";
} // namespace codes

[[nodiscard]] QStringList doubtCodes();

/// One notice without a subject for each message.
[[nodiscard]] Notices noticesOf(const QString &code, const QStringList &messages);
[[nodiscard]] QStringList messagesOf(const Notices &notices);
/// Keeps the first of those that say the same of the same task.
[[nodiscard]] Notices withoutRepeats(const Notices &notices);

[[nodiscard]] QJsonObject noticeJson(const Notice &notice);
[[nodiscard]] Notice readNotice(const QJsonValue &json);
/// From the `notices` of a stored object or, in one from version 0.1.0, from its `warnings`.
[[nodiscard]] Notices readNotices(const QJsonValue &owner);

} // namespace flowbench
