#include "commands.h"
#include "scenario_source.h"
#include "terminal.h"

namespace flowbench::cli {

Exit resolveCommand(const Arguments &arguments)
{
    const Bundle bundle = loadBundle(loadOptions(arguments));
    for (const Diagnostic &diagnostic : bundle.diagnostics)
        printProgress(diagnostic.text());
    if (hasErrors(bundle.diagnostics))
        return Exit::BadInput;
    printJson(resolvedJson(bundle));
    return Exit::Passed;
}

} // namespace flowbench::cli
