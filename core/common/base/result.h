#pragma once

#include "core/common/base/diagnostic.h"

#include <tl/expected.hpp>

namespace flowbench {

struct Error {
    enum class Kind {
        BadInput,    ///< A bundle, scenario, argument or request is wrong.
        NotFound,    ///< A workspace does not know the job, run or value.
        Conflict,    ///< What is asked for cannot be done in the present state.
        Unavailable, ///< A tool or the engine is missing, or could not be set up.
        Unauthorized,
        Network,
        Io,
        Cancelled,
    };

    Kind kind = Kind::BadInput;
    QString message; ///< Shown to the user, so it never holds a token.
    SourceLocation location;
    QString code; ///< A workspace's `error_code`, where it is not the usual one for the kind.

    [[nodiscard]] Diagnostic diagnostic() const { return {Diagnostic::Level::Error, message, location}; }
    [[nodiscard]] QString text() const { return diagnostic().text(); }
};

template <typename T = void>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

[[nodiscard]] inline tl::unexpected<Error> fail(Error::Kind kind, QString message, SourceLocation location = {})
{
    return fail(Error{kind, std::move(message), std::move(location)});
}

[[nodiscard]] inline tl::unexpected<Error> badInput(QString message, SourceLocation location = {})
{
    return fail(Error::Kind::BadInput, std::move(message), std::move(location));
}

[[nodiscard]] inline tl::unexpected<Error> cancelled()
{
    return fail(Error::Kind::Cancelled, Tr::tr("Cancelled."));
}

/// A helper for the TRY macro.
template <typename T>
T takeValue(Result<T> &result)
{
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace flowbench

/// Unwraps a Result, or returns its error from the enclosing function: `const Job job = TRY(readJob(path));`
/// It is a statement expression, which GCC and Clang both support. A lock or other guard needs a variable to live in.
#define TRY(...)                                                                                                       \
    __extension__({                                                                                                    \
        auto triedResult = (__VA_ARGS__);                                                                              \
        if (!triedResult)                                                                                              \
            return ::flowbench::fail(std::move(triedResult.error()));                                                  \
        ::flowbench::takeValue(triedResult);                                                                           \
    })
