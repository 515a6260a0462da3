#pragma once

#include <dice/error.hpp>
#include <dice/progress.hpp>

#include <cstdint>
#include <utility>

namespace dice::detail::designer {

/// Counts the search's arithmetic, in steps of about a nanosecond. A count, unlike a clock, stops every
/// machine at the same answer.
class Work {
public:
    Work(std::uint64_t budget, Progress progress) : budget_(budget), progress_(std::move(progress)) {}

    /// Throws Cancelled if the host says to stop.
    void spend(std::uint64_t units) {
        spent_ += units;
        if (spent_ >= nextReport_) {
            nextReport_ = spent_ + reportEvery;
            if (progress_ &&
                !progress_(isExhausted() ? 1 : static_cast<double>(spent_) / static_cast<double>(budget_))) {
                throw Cancelled();
            }
        }
    }

    [[nodiscard]] bool isExhausted() const { return spent_ > budget_; }

private:
    static constexpr std::uint64_t reportEvery = 10'000'000;

    std::uint64_t budget_;
    Progress progress_;
    std::uint64_t spent_ = 0;
    std::uint64_t nextReport_ = 0;
};

} // namespace dice::detail::designer
