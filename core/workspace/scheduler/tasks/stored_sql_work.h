#pragma once

#include "core/workspace/scheduler/tasks/code_work.h"

namespace flowbench {

/// A task that runs a saved query or evaluates an alert.
class StoredSqlWork : public CodeWork {
public:
    using CodeWork::CodeWork;

    void start() override;

private:
    [[nodiscard]] QString failureMessage() const override;
};

} // namespace flowbench
