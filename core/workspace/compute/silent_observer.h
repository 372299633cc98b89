#pragma once

#include "core/workspace/compute/compute.h"

namespace flowbench {

/// Observes work that the workspace does for itself, and that belongs to no run.
class SilentObserver : public TaskObserver {
public:
    void waiting(const QString &) override {}
    void running() override {}
    void printed(const QString &) override {}
    void used(const DataUse &) override {}
    void noticed(const Notice &) override {}
    Result<> setTaskValue(const QString &, const QString &) override { return {}; }
    Result<QString> taskValue(const QString &, const QString &) override { return QString(); }
    QString secret(const QString &, const QString &) override { return {}; }
    void ended(const TaskEnd &) override {}
};

} // namespace flowbench
