// The work and memory that one computation of odds may use. Each algorithm estimates its cost and calls `require`
// before it starts, so that a refusal is quick. It then calls `spend` as it goes, which also reports progress.
#pragma once

#include "support/work_meter.hpp"

#include <dice/progress.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace dice::detail::pmf {

/// Work, in steps of about a nanosecond. It is a double because estimates can outgrow any integer.
using Cost = double;

template <class Count>
constexpr double real(Count count) {
    return static_cast<double>(count);
}

/// Counts the bytes in use. A result keeps it alive after the Budget has gone, to give its own bytes back.
class Memory {
public:
    explicit Memory(std::size_t limit) : limit_(limit) {}

    /// Throws LimitError unless this many more bytes fit.
    void require(double bytes) const;
    [[nodiscard]] bool fits(double bytes) const { return bytes <= real(limit_ - held_); }
    void take(std::size_t bytes) {
        require(real(bytes));
        held_ += bytes;
    }
    void giveBack(std::size_t bytes) { held_ -= bytes; }

private:
    std::size_t limit_;
    std::size_t held_ = 0;
};

class Budget {
public:
    /// `progress` must outlive the budget.
    Budget(std::uint64_t maxWork, std::size_t maxMemory, const Progress& progress);

    /// Announces work that is sure to come. Throws LimitError if it, or the bytes that it needs, would pass a limit.
    void require(Cost steps, double bytes = 0);
    /// Announces work that may never come: it moves the progress estimate, and refuses nothing.
    void anticipate(Cost steps);
    /// Throws LimitError past the limit, and Cancelled if the host says so.
    [[gnu::always_inline]] void spend(Cost steps) {
        if (meter_.spend(steps)) [[unlikely]] {
            check();
        }
    }
    void report(double fractionDone) const;

    [[nodiscard]] Cost spent() const { return meter_.spent(); }
    [[nodiscard]] const std::shared_ptr<Memory>& memory() const { return memory_; }

private:
    void check();
    [[noreturn]] void refuse() const;

    std::uint64_t maxWork_;
    const Progress& progress_;
    std::shared_ptr<Memory> memory_;
    support::WorkMeter<Cost> meter_;
    Cost lastCheck_ = 0;
    Cost horizon_ = 0; ///< the total that the work announced so far will come to
    double fractionDone_ = 0;
};

/// A limit on memory as a message gives it: `512 MiB` or `1000 bytes`.
std::string inUnits(std::size_t bytes);

/// An allocator that counts against `maxMemory`.
template <class T>
struct MeteredAllocator {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    MeteredAllocator(const Budget& budget) : memory(budget.memory().get()) {}
    template <class Other>
    MeteredAllocator(const MeteredAllocator<Other>& other) : memory(other.memory) {}

    static constexpr std::size_t bytesEach = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer.

    T* allocate(std::size_t count) {
        memory->take(count * bytesEach);
        return std::allocator<T>().allocate(count);
    }
    void deallocate(T* block, std::size_t count) {
        memory->giveBack(count * bytesEach);
        std::allocator<T>().deallocate(block, count);
    }
    bool operator==(const MeteredAllocator&) const = default;

    Memory* memory;
};

template <class T>
using MeteredVector = std::vector<T, MeteredAllocator<T>>;

} // namespace dice::detail::pmf
