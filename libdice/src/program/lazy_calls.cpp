// The cases of a call that is expanded over dice, and when its `:s` arguments are lazy rolls (lazy_roll.hpp).
//
// Lazy rolls merge cases and change their order. A program could tell from a variable that lasts from one case to the
// next. So each lazy case starts without any variable that the body assigns, and if one of them is read too soon, the
// call starts again with its rolls listed in full.
#include "program/machine.hpp"

#include "pool/face_fold.hpp"
#include "support/algorithms.hpp"

#include <utility>

namespace dice::detail::program {
namespace {

/// A call with more cases than this tries lazy rolls, even if they were no use to the same function before.
/// If it is refused, they are given as the cause.
constexpr double manyCases = 1e6;

/// Whether to reveal a pool's dice only as they are read. One die gains nothing by it. Two gain little, and each read
/// is slower, so they qualify only in a call with very many cases.
bool suitsLazyRoll(const Value& argument, double cases) {
    const Pool* pool = argument.pool();
    return pool != nullptr && (pool->tree || pool->count > (cases < manyCases ? 2 : 1));
}

} // namespace

void Machine::execute(const Instruction* next) {
    const std::size_t framesBefore = frames_.size();
    while (next != nullptr) {
        try {
            interpret(std::exchange(next, nullptr));
        } catch (const RetryInFull& retry) {
            if (std::ranges::count(std::span(frames_).subspan(framesBefore), retry.tree, &Frame::tree) == 0) {
                throw;
            }
            next = retryInFull(retry);
        }
    }
}

const Instruction* Machine::expand() {
    const Frame& frame = frames_.back();
    const Callee& callee = callees_[frame.signature];
    const std::span<const Value> arguments = std::span(stack_).subspan(frame.base);
    const std::vector<Type> types = typesForJoint(arguments, callee.function->types, nullptr);
    std::vector<std::size_t> lazyPlaces;
    if (runtime_.takesShortcuts && std::ranges::count(types, Type::Sequence) > 0) {
        const double cases = countCases(runtime_, arguments, types);
        for (std::size_t i = 0; i < arguments.size() && cases >= callee.fewestLazyCases; ++i) {
            if (types[i] == Type::Sequence && suitsLazyRoll(arguments[i], cases)) {
                lazyPlaces.push_back(i);
            }
        }
    }
    return startCases(types, lazyPlaces);
}

const Instruction* Machine::startCases(std::span<const Type> types, std::span<const std::size_t> lazyPlaces) {
    Frame& frame = frames_.back();
    const Function& function = *callees_[frame.signature].function;
    const std::size_t arity = function.parameters.size();
    const std::span<const Value> arguments = std::span(stack_).subspan(frame.base);
    try {
        frame.expansion = std::make_unique<Expansion>(runtime_, arguments, types, lazyPlaces);
    } catch (const LimitError& error) {
        const double cases = countCases(runtime_, arguments, types);
        if (cases < manyCases) {
            throw;
        }
        throw pool::TooLarge(error, "the function would run for " + roughly(cases) +
                                        " rolls; use fewer dice, or give pools to `:s` and read only a few positions "
                                        "or counts, with no variable that lasts from one roll to the next");
    }
    if (!lazyPlaces.empty()) {
        for (const Slot slot : assignedBy(function)) {
            store(slot, 0);
            variables_[slot].depth = unassigned;
        }
        for (const Slot parameter : function.parameters) {
            store(parameter, 0);
        }
        frame.hiddenBeforeCase = hidden_.size();
    }
    // The values of each case go in a copy of the arguments, above them.
    stack_.resize(frame.base + 2 * arity);
    std::ranges::copy(std::span(stack_).subspan(frame.base, arity), std::span(stack_).last(arity).begin());
    frame.expansion->writeCase(std::span(stack_).last(arity));
    return enter(function);
}

std::vector<Slot> Machine::assignedBy(const Function& function) {
    runtime_.budget.spend(real(function.end - function.entry));
    std::vector<Slot> slots;
    for (std::size_t i = function.entry; i < function.end; ++i) {
        if (code_.instructions[i].opcode == Opcode::Store) {
            slots.push_back(code_.instructions[i].index());
        }
    }
    support::sortUnique(slots);
    return slots;
}

void Machine::retryIfCarried(Slot slot) const {
    for (std::size_t i = frames_.size(); i-- > 0;) {
        const Frame& frame = frames_[i];
        const DecisionTree* tree = frame.tree();
        if (tree == nullptr) {
            continue;
        }
        const auto withheld = std::span(hidden_).first(frame.hiddenBeforeCase).subspan(frame.hiddenBefore);
        if (std::ranges::find(withheld, slot, &HiddenVariable::slot) != withheld.end()) {
            throw RetryInFull{tree, tree->places()};
        }
    }
}

const Instruction* Machine::retryInFull(const RetryInFull& retry) {
    runtime_.budget.spend(5000);
    for (; frames_.back().tree() != retry.tree; frames_.pop_back()) {
        deepest_ = std::max(deepest_, frames_.back().deepestBefore);
        --depth_;
    }
    Frame& frame = frames_.back();
    Callee& callee = callees_[frame.signature];
    running_ = frame.call;
    restoreHidden(frame.hiddenBefore);
    stack_.resize(frame.base + callee.function->parameters.size());

    std::vector<std::size_t> lazyPlaces = retry.tree->places();
    std::erase_if(lazyPlaces, [&](std::size_t place) { return std::ranges::count(retry.places, place) > 0; });
    frame.expansion.reset();
    frame.results = {};
    const std::span<const Value> arguments = std::span(stack_).subspan(frame.base);
    const std::vector<Type> types = typesForJoint(arguments, callee.function->types, nullptr);
    if (lazyPlaces.empty()) {
        const double cases = countCases(runtime_, arguments, types);
        callee.fewestLazyCases = std::min(8 * cases, manyCases);
    }
    return startCases(types, lazyPlaces);
}

} // namespace dice::detail::program
