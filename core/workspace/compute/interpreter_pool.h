#pragma once

#include "core/workspace/compute/interpreter.h"

#include <list>

namespace flowbench {

/// Keeps the interpreters that were used last warm.
class InterpreterPool {
public:
    /// Starts one if there is none. An interpreter stays for as long as it has a task.
    [[nodiscard]] Interpreter &interpreterFor(const PythonEnvironment &environment);

private:
    struct Entry {
        QString folder;
        std::unique_ptr<Interpreter> interpreter;
    };

    std::list<Entry> m_entries; ///< The most recently used comes first.
};

} // namespace flowbench
