#include "core/workspace/api/databricks/rate_limits.h"

#include "core/common/base/text.h"

namespace flowbench {
namespace {

using namespace std::chrono_literals;

struct Limit {
    size_t calls = 0;
    std::chrono::seconds period = 1s;
};

Limit limitOf(const QString &call)
{
    static const QHash<QString, Limit> limits{{u"jobs/runs/get"_s, {100}},
                                              {u"jobs/create"_s, {20}},
                                              {u"jobs/get"_s, {20}},
                                              {u"jobs/list"_s, {20}},
                                              {u"jobs/reset"_s, {20}},
                                              {u"jobs/run-now"_s, {20}},
                                              {u"jobs/runs/get-output"_s, {20}},
                                              {u"jobs/delete"_s, {10}},
                                              {u"jobs/update"_s, {10}},
                                              {u"jobs/runs/submit"_s, {35}},
                                              {u"workspace/export"_s, {60}},
                                              {u"workspace/list"_s, {50}},
                                              {u"workspace/import"_s, {30}},
                                              {u"workspace/delete"_s, {2}},
                                              {u"preview/scim/v2/Me"_s, {255, 1min}}};
    return limits.value(call);
}

} // namespace

std::chrono::seconds RateLimits::take(const QString &call, Clock::time_point now)
{
    const Limit limit = limitOf(call);
    if (limit.calls == 0)
        return 0s;
    std::deque<Clock::time_point> &taken = m_taken[call];
    while (!taken.empty() && taken.front() + limit.period <= now)
        taken.pop_front();
    if (taken.size() == limit.calls)
        return std::chrono::ceil<std::chrono::seconds>(taken.front() + limit.period - now);
    taken.push_back(now);
    return 0s;
}

} // namespace flowbench
