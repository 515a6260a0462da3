#include "pmf/budget.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <string>

namespace dice::detail::pmf {
namespace {

constexpr Cost stepsBetweenReports = 2e6;
constexpr const char* wayRound = "; use fewer or smaller dice or a lower explosion depth, or simulate the roll";

} // namespace

std::string inUnits(std::size_t bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    return bytes % mebibyte == 0 ? std::to_string(bytes / mebibyte) + " MiB" : std::to_string(bytes) + " bytes";
}

void Memory::require(double bytes) const {
    if (!fits(bytes)) {
        throw LimitError("maxMemory",
                         "the exact odds need more memory than maxMemory (" + inUnits(limit_) + ")" + wayRound);
    }
}

Budget::Budget(std::uint64_t maxWork, std::size_t maxMemory, const Progress& progress)
    : maxWork_(maxWork), progress_(progress), memory_(std::make_shared<Memory>(maxMemory)),
      meter_(stepsBetweenReports, real(maxWork)) {}

void Budget::require(Cost steps, double bytes) {
    memory_->require(bytes);
    if (spent() + steps > meter_.limit()) {
        refuse();
    }
    anticipate(steps);
}

void Budget::anticipate(Cost steps) {
    horizon_ = std::max(horizon_, spent() + steps);
}

void Budget::report(double fractionDone) const {
    if (progress_ && !progress_(fractionDone)) {
        throw Cancelled();
    }
}

void Budget::check() {
    if (meter_.isExhausted()) {
        refuse();
    }
    // Unannounced work may follow, so assume that a quarter as much again as has been spent is still to come.
    const Cost ahead = std::max(horizon_ - spent(), 0.0) + spent() / 4;
    const Cost latest = spent() - lastCheck_;
    fractionDone_ += (1 - fractionDone_) * latest / (latest + ahead);
    lastCheck_ = spent();
    report(fractionDone_);
}

void Budget::refuse() const {
    throw LimitError("maxWork",
                     "the exact odds need more work than maxWork (" + std::to_string(maxWork_) + " steps)" + wayRound);
}

} // namespace dice::detail::pmf
