#include "ui/state/inner_jobs.h"

#include "core/run/deploy/deployment.h"

namespace flowbench::ui {

Job childJobOf(const Bundle &bundle, const Task &task)
{
    const QString key = jobsCalledBy(task).value(0);
    return bundle.config && !key.isEmpty() ? Job(bundle.jobSettings(key)) : Job();
}

} // namespace flowbench::ui
