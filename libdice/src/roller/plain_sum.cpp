#include "roller/plain_sum.hpp"

#include "roll/batch.hpp"

#include <numeric>

namespace dice::detail::roller {
namespace {

/// With maxDice dice and a constant for each byte of text, numbers up to this cannot overflow.
constexpr std::int64_t largestPlainNumber = std::int64_t{1} << 32U;
constexpr std::uint64_t mostSortedDice = 32;
constexpr std::size_t mostCountedFaces = 20;

std::optional<std::uint64_t> plainNumber(const Tree& tree, NodeId node) {
    const auto* number = tree.as<Number>(node);
    if (number == nullptr || number->value < 0 || number->value > largestPlainNumber) {
        return std::nullopt;
    }
    return static_cast<std::uint64_t>(number->value);
}

} // namespace

std::optional<PlainSum> PlainSum::of(const Tree& tree, const RollLimits& limits) {
    PlainSum sum;
    const bool isPlain = sum.add(tree, tree.root, 1) && sum.dice_ <= limits.maxDice &&
                         tree.nodes.size() * (mostSortedDice + 2) <= limits.maxRollSteps;
    return isPlain ? std::optional(std::move(sum)) : std::nullopt;
}

bool PlainSum::add(const Tree& tree, NodeId node, std::int64_t sign) {
    if (const std::optional<std::uint64_t> number = plainNumber(tree, node)) {
        constant_ += sign * static_cast<std::int64_t>(*number);
        return true;
    }
    if (const auto* pool = tree.as<Pool>(node)) {
        return addDice(tree, *pool, sign);
    }
    const auto* chain = tree.as<Chain>(node);
    const auto addStep = [&](const Chain::Step& step) {
        return (step.op == Operator::Add || step.op == Operator::Subtract) &&
               add(tree, step.operand, step.op == Operator::Add ? sign : -sign);
    };
    return chain != nullptr && add(tree, chain->first, sign) && std::ranges::all_of(chain->steps, addStep);
}

bool PlainSum::addDice(const Tree& tree, const Pool& pool, std::int64_t sign) {
    const auto* dice = std::get_if<Dice>(&pool.source);
    const auto* faces = dice == nullptr ? nullptr : std::get_if<NumberedFaces>(&dice->faces);
    if (faces == nullptr || pool.successes || !pool.marks.empty()) {
        return false;
    }
    const std::optional<std::uint64_t> count = plainNumber(tree, dice->count);
    const std::uint64_t size = plainNumber(tree, faces->size).value_or(0);
    if (!count || size == 0 || (!pool.modifiers.empty() && *count > mostSortedDice)) {
        return false;
    }
    Term term{*count, size, 0, *count, sign};
    for (const Modifier& modifier : pool.modifiers) {
        const auto* select = std::get_if<Select>(&modifier);
        const std::optional<std::uint64_t> asked = select == nullptr ? std::nullopt : plainNumber(tree, select->count);
        if (!asked) {
            return false;
        }
        const std::uint64_t kept = select->keptOf(term.endKept - term.firstKept, *asked);
        if (select->keepsHighest()) {
            term.firstKept = term.endKept - kept;
        } else {
            term.endKept = term.firstKept + kept;
        }
    }
    term.isQuick = term.firstKept < term.endKept && term.firstKept <= 1 && term.endKept + 1 >= term.count &&
                   term.count <= roll::dicePerWord(size);
    terms_.push_back(term);
    dice_ += *count;
    return true;
}

inline std::int64_t PlainSum::rollQuickTerm(Rng& rng, const Term& term) {
    while (true) {
        std::uint64_t sum = 0;
        std::uint64_t lowest = term.size;
        std::uint64_t highest = 0;
        const auto note = [&](std::uint64_t face) {
            sum += face;
            lowest = std::min(lowest, face);
            highest = std::max(highest, face);
        };
        if (roll::spendWord(rng(), term.size, static_cast<std::size_t>(term.count), note)) [[likely]] {
            return static_cast<std::int64_t>(sum - (term.firstKept * lowest) - ((term.count - term.endKept) * highest));
        }
    }
}

inline std::int64_t PlainSum::rollTerm(Rng& rng, const Term& term) {
    const std::uint64_t kept = term.endKept - term.firstKept;
    const std::uint64_t droppedHigh = term.count - term.endKept;
    std::int64_t sum = 0;
    if (kept == term.count) {
        roll::forEachFace(rng, term.size, term.count, [&](std::int64_t face) { sum += face; });
        return sum;
    }
    const bool dropsEnds = term.firstKept <= 1 && droppedHigh <= 1;
    if (dropsEnds || (kept == 1 && (term.firstKept == 0 || droppedHigh == 0))) {
        std::int64_t lowest = largestPlainNumber;
        std::int64_t highest = 0;
        roll::forEachFace(rng, term.size, term.count, [&](std::int64_t face) {
            sum += face;
            lowest = std::min(lowest, face);
            highest = std::max(highest, face);
        });
        if (dropsEnds) {
            return sum - (term.firstKept == 0 ? 0 : lowest) - (droppedHigh == 0 ? 0 : highest);
        }
        return droppedHigh == 0 ? highest : lowest;
    }
    if (term.size <= mostCountedFaces) {
        // A counting sort. The sum of the kept dice is that, over the faces, of how many show the face or more.
        std::array<std::uint8_t, mostCountedFaces + 1> showing{};
        roll::forEachFace(rng, term.size, term.count,
                          [&](std::int64_t face) { ++showing[static_cast<std::size_t>(face)]; });
        std::uint64_t atLeast = 0;
        for (auto face = static_cast<std::size_t>(term.size); face > 0; --face) {
            atLeast += showing[face];
            sum += static_cast<std::int64_t>(std::min(std::max(atLeast, droppedHigh) - droppedHigh, kept));
        }
        return sum;
    }
    // An insertion sort without branches on the faces, which no predictor could guess.
    std::array<std::int64_t, mostSortedDice> sorted{};
    std::size_t filled = 0;
    roll::forEachFace(rng, term.size, term.count, [&](std::int64_t face) {
        for (std::int64_t& other : std::span(sorted).first(filled)) {
            const std::int64_t lower = std::min(face, other);
            face += other - lower;
            other = lower;
        }
        sorted[filled++] = face;
    });
    const auto keptFaces =
        std::span(sorted).subspan(static_cast<std::size_t>(term.firstKept), static_cast<std::size_t>(kept));
    return std::accumulate(keptFaces.begin(), keptFaces.end(), sum);
}

void PlainSum::roll(Rng& rng, std::span<std::int64_t> totals) const {
    Rng local = rng; // no store to `totals` can alias a local copy, so it stays in registers
    for (std::int64_t& total : totals) {
        std::int64_t sum = constant_;
        for (const Term& term : terms_) {
            sum += term.sign * (term.isQuick ? rollQuickTerm(local, term) : rollTerm(local, term));
        }
        total = sum;
    }
    rng = local;
}

} // namespace dice::detail::roller
