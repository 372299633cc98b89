#include "commands.h"
#include "scenario_source.h"
#include "terminal.h"

namespace flowbench::cli {

Exit resolveCommand(const Arguments &arguments)
{
    const Bundle bundle = loadBundle(loadOptions(arguments));
    const Diagnostics diagnostics = bundle.diagnostics + bundle.deployErrors;
    for (const Diagnostic &diagnostic : diagnostics)
        printProgress(diagnostic.text());
    if (hasErrors(diagnostics))
        return Exit::BadInput;
    printJson(resolvedJson(bundle));
    return Exit::Passed;
}

} // namespace flowbench::cli
