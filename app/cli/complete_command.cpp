#include "commands.h"
#include "scenario_source.h"
#include "terminal.h"
#include "usage.h"

#include <QRegularExpression>

namespace flowbench::cli {
namespace {

/// Loads the bundle with a stop already requested, since completion must not wait for the bundle's Python code.
Bundle bundleHere()
{
    LoadOptions options = loadOptions({});
    options.progress = {};
    std::stop_source stopped;
    stopped.request_stop();
    return loadBundle(options, stopped.get_token());
}

QStringList candidatesAfter(const QStringList &words, bool wantsOption)
{
    Usage command = programUsage();
    for (const QString &word : words) {
        if (const auto inner = std::ranges::find(command.commands, word, &Usage::name); inner != command.commands.end())
            command = Usage(*inner);
    }
    QStringList names{u"--help"_s};
    for (const Usage::Option &option : std::as_const(command.options)) {
        if (!option.value.isEmpty() && option.names.contains(words.value(words.size() - 1)))
            return option.names.contains(u"--target") ? bundleHere().targets : option.choices;
        names += option.names.filter(u"--");
    }
    if (wantsOption)
        return names;
    if (command.name == u"run" || command.name == u"plan" || (command.name == u"export" && !words.contains(u"runs"))) {
        const Bundle bundle = bundleHere();
        return bundle.config ? bundle.jobKeys() + bundle.resourceKeys(u"pipelines"_s) : QStringList();
    }
    names.clear();
    for (const Usage &inner : std::as_const(command.commands))
        names.append(inner.name);
    return names;
}

} // namespace

Exit completeCommand(const Arguments &arguments)
{
    // The shell inserts a candidate without quoting it, so only plain words are offered.
    static const QRegularExpression plainWord(uR"(\A[\w.-]+\z)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const QString typed = arguments.operands.value(arguments.operands.size() - 1);
    const QStringList before = arguments.operands.mid(0, arguments.operands.size() - 1);
    for (const QString &word : candidatesAfter(before, typed.startsWith(u'-')).filter(plainWord)) {
        if (word.startsWith(typed))
            printResult(word);
    }
    return Exit::Passed;
}

} // namespace flowbench::cli
