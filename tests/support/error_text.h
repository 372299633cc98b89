#pragma once

#include "core/common/base/result.h"

namespace flowbench::test {

/// Empty for a success, so comparing it with "" shows why a step failed.
template <typename T>
QString errorText(const Result<T> &result)
{
    return result ? QString() : result.error().text();
}

} // namespace flowbench::test
