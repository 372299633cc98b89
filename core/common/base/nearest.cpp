#include "core/common/base/nearest.h"

#include "core/common/base/text.h"

#include <numeric>
#include <vector>

namespace flowbench {
namespace {

constexpr qsizetype maxListedChoices = 12;

// Swapping two adjacent characters counts as one edit, since it is the most common typo.
qsizetype editDistance(const QString &a, const QString &b)
{
    std::vector<qsizetype> beforeLast(b.size() + 1);
    std::vector<qsizetype> last(b.size() + 1);
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (qsizetype i = 1; i <= a.size(); ++i) {
        beforeLast.swap(last);
        last.swap(row);
        row[0] = i;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

QString nearestName(const QString &name, const QStringList &candidates)
{
    const QString folded = name.toCaseFolded();
    qsizetype best = std::max<qsizetype>(1, (name.size() + 1) / 3) + 1;
    QString nearest;
    for (const QString &candidate : candidates) {
        if (std::abs(candidate.size() - name.size()) >= best)
            continue;
        if (const qsizetype distance = editDistance(folded, candidate.toCaseFolded()); distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

QString suggestion(const QString &name, const QStringList &candidates)
{
    if (const QString nearest = nearestName(name, candidates); !nearest.isEmpty())
        return u' ' + Tr::tr("Did you mean '%1'?").arg(nearest);
    if (candidates.isEmpty() || candidates.size() > maxListedChoices)
        return {};
    return u' ' + Tr::tr("Choices: %1.").arg(candidates.join(u", "));
}

} // namespace flowbench
