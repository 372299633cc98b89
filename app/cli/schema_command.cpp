#include "commands.h"
#include "terminal.h"

#include "core/model/scenario/json_schema.h"

#include <QJsonDocument>

namespace flowbench::cli {

Exit schemaCommand()
{
    printJson(QJsonDocument(scenarioJsonSchema()).toJson());
    return Exit::Passed;
}

} // namespace flowbench::cli
