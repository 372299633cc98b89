#include "core/model/jobs/states.h"

#include "core/common/base/text.h"

namespace flowbench {
namespace {

// In the order of the enumerators.
const QStringList &names()
{
    static const QStringList all{
        u"WAITING"_s,  u"PENDING"_s,  u"RUNNING"_s,  u"SUCCESS"_s,         u"SUCCESS_WITH_FAILURES"_s, u"FAILED"_s,
        u"TIMEDOUT"_s, u"CANCELED"_s, u"EXCLUDED"_s, u"UPSTREAM_FAILED"_s, u"UPSTREAM_CANCELED"_s,     u"DISABLED"_s,
        u"SKIPPED"_s,  u"UNKNOWN"_s};
    return all;
}

} // namespace

QString stateName(State state)
{
    return names().at(static_cast<int>(state));
}

std::optional<State> stateForName(QStringView name)
{
    const qsizetype index = names().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<State>(index));
}

QStringList finalStateNames()
{
    return names().sliced(static_cast<int>(State::Success));
}

bool hasEnded(State state)
{
    return state >= State::Success;
}

bool countsAsFailure(State state)
{
    return state == State::Failed || state == State::TimedOut || state == State::Canceled
           || state == State::UpstreamFailed || state == State::UpstreamCanceled || state == State::Unknown;
}

bool wasSkipped(State state)
{
    return state >= State::Excluded && state <= State::Skipped;
}

} // namespace flowbench
