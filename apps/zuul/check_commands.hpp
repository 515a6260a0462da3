// `zuul check` and `zuul solve`.
#pragma once

#include "common/program.hpp"

#include <zuul/world.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace app {

struct CheckArguments {
    std::string world; ///< As it was typed.
    bool fair = false;
    bool json = false;
    std::optional<std::uint64_t> maxStates;
    std::optional<double> timeout; ///< In seconds.
    std::optional<std::uint64_t> seed;
};

/// `load` is called here so that `--json` can report the mistakes of a world that does not load.
Exit runCheck(const CheckArguments& arguments, const std::function<zuul::World()>& load);
Exit runSolve(const CheckArguments& arguments, const zuul::World& world);

} // namespace app
