#pragma once

#include "core/workspace/rest/router.h"

#include <QObject>

namespace flowbench {

class Scheduler;
class StateStore;

/// The access control lists of jobs and other objects. They are checked and stored but not enforced: there is one user.
class Permissions : public QObject {
    Q_OBJECT

public:
    Permissions(Router &router, Scheduler &scheduler, StateStore &store);

    /// Validates the `access_control_list` of `jobs/create`, which need not name an owner.
    [[nodiscard]] static Result<> checkNewJobs(const QJsonValue &list);
    [[nodiscard]] Result<> grantOnNewJob(qint64 jobId, const QJsonValue &list);

private:
    struct Object {
        QString type; ///< As in the route, such as `jobs`.
        QString id;
        QString creator; ///< Empty for an object that has no owner.
    };

    [[nodiscard]] Result<Object> objectFor(const QString &type, const QString &id) const;
    [[nodiscard]] QJsonArray grantsOn(const Object &object) const;
    /// Stores `grants` merged with `list`. An entry of `list` replaces the grant of the same principal.
    [[nodiscard]] Result<> grant(const Object &object, const QJsonArray &grants, const QJsonValue &list);
    [[nodiscard]] QJsonObject answerFor(const Object &object) const;
    void forgetIfGone(const QString &type, const QString &id);

    Scheduler &m_scheduler;
    StateStore &m_store;
};

} // namespace flowbench
