#include "remote_consent.h"

#include "core/base/platform.h"
#include "core/review/review.h"
#include "review_text.h"
#include "terminal.h"

#include <QTextStream>

namespace flowbench::cli {
namespace {

bool userConfirms(const QStringList &targets)
{
    if (!platform::readsFromTerminal())
        return false;
    QTextStream input(stdin);
    return std::ranges::all_of(targets, [&](const QString &target) {
        printProgress(Tr::tr("To run on the production target '%1', type its name:").arg(target));
        return input.readLine().trimmed() == target;
    });
}

} // namespace

std::optional<RemoteOptions> remoteOptionsFor(const Arguments &arguments, const QList<Runnable> &subjects)
{
    if (arguments.remote.profile.isEmpty())
        return std::nullopt;
    Review sheet;
    QStringList productionTargets;
    for (const Runnable &subject : subjects) {
        const Review review = reviewForDatabricks(subject.bundle, subject.scenario);
        // It will not run, and its run says why.
        if (!review.refusals.isEmpty())
            continue;
        for (const Effect &effect : review.effects) {
            if (std::ranges::count(sheet.effects, effect.sentence, &Effect::sentence) == 0)
                sheet.effects.append(effect);
        }
        if (review.isProduction && !productionTargets.contains(subject.bundle.target))
            productionTargets.append(subject.bundle.target);
    }
    if (!sheet.effects.isEmpty())
        printProgress(reviewLines(sheet).join(u'\n'));
    RemoteOptions options = arguments.remote;
    if (!options.confirmsProduction && !productionTargets.isEmpty())
        options.confirmsProduction = userConfirms(productionTargets);
    options.deploys = shareDeploys();
    return options;
}

} // namespace flowbench::cli
