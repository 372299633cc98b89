#include "core/workspace/compute/interpreter_pool.h"

namespace flowbench {
namespace {

constexpr int maxIdleInterpreters = 4;

} // namespace

Interpreter &InterpreterPool::interpreterFor(const PythonEnvironment &environment, bool isForDbt)
{
    const auto found = std::find_if(m_entries.begin(), m_entries.end(), [&](const Entry &entry) {
        return entry.folder == environment.folder && entry.isForDbt == isForDbt && !entry.interpreter->hasEnded();
    });
    if (found == m_entries.end())
        m_entries.push_front({environment.folder, isForDbt, std::make_unique<Interpreter>(environment, isForDbt)});
    else
        m_entries.splice(m_entries.begin(), m_entries, found);

    int idle = 0;
    m_entries.remove_if([&](const Entry &entry) {
        return entry.interpreter->isIdle() && (entry.interpreter->hasEnded() || ++idle > maxIdleInterpreters);
    });
    return *m_entries.front().interpreter;
}

} // namespace flowbench
