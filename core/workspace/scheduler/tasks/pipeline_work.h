#pragma once

#include "core/workspace/scheduler/tasks/code_work.h"

#include <QPointer>

namespace flowbench {

class UpdateRun;

/// A pipeline task: waits until its pipeline is idle, starts an update and takes on its result.
class PipelineWork : public CodeWork {
public:
    using CodeWork::CodeWork;
    ~PipelineWork() override;

    void start() override;
    void stop(const StateDetails &ending) override;

private:
    QPointer<UpdateRun> m_update;
};

} // namespace flowbench
