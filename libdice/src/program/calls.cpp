// Calls: the frames, their expansion over dice, and the results that are remembered.
#include "program/machine.hpp"

#include "program/limits.hpp"
#include "support/spelling.hpp"

#include <utility>

namespace dice::detail::program {
namespace {

constexpr Cost callCost = 50;
/// A call that costs less than this is sooner made again than remembered.
constexpr Cost worthRemembering = 1500;

} // namespace

const Instruction* Machine::call(const Instruction& instruction) {
    const SignatureId signature = instruction.index();
    const Callee& callee = callees_[signature];
    if (callee.function == nullptr && callee.builtIn == nullptr) {
        refuseCall(signature);
    }
    chargeInstructions();
    std::span<const Type> types = callee.function != nullptr ? callee.function->types : callee.builtIn->types;
    runtime_.budget.spend(callCost + 10 * real(types.size()));
    const std::size_t base = stack_.size() - types.size();
    const std::span<Value> arguments = std::span(stack_).subspan(base);
    deepest_ = std::max(deepest_, depth_ + 1);
    const bool isTooDeep = depth_ >= runtime_.settings.functionDepth;
    if (isTooDeep) {
        noteDepthReached();
    }
    std::vector<Type> typesWithJoint;
    if (std::ranges::any_of(arguments, &Value::parts)) {
        types = typesWithJoint = typesForJoint(arguments, types, callee.function != nullptr ? nullptr : callee.builtIn);
    }
    const CallKind kind = isTooDeep ? CallKind::Empty : convertArguments(runtime_, arguments, types);
    if (kind == CallKind::Empty) {
        stack_.resize(base);
        stack_.push_back(emptyDie_);
        return &instruction + 1;
    }
    if (callee.function == nullptr && !callee.builtIn->isRemembered()) {
        replaceTop(types.size(), callUnremembered(*callee.builtIn, base));
        return &instruction + 1;
    }
    if (callee.function == nullptr && std::ranges::none_of(arguments, &Value::pool)) {
        Value result = callee.builtIn->body(runtime_, arguments);
        stack_.resize(base);
        stack_.push_back(std::move(result));
        return &instruction + 1;
    }
    if (callee.freeVariables && recall(signature, base)) {
        return &instruction + 1;
    }
    if (depth_ == maxCallDepth) {
        throw LimitError("maxCallDepth", "calls nest deeper than maxCallDepth (" + std::to_string(maxCallDepth) +
                                             "); end the recursion sooner, or lower \"maximum function depth\"");
    }
    frames_.push_back({signature, &instruction, base, hidden_.size(), runtime_.budget.spent(), deepest_});
    deepest_ = ++depth_;
    if (callee.function == nullptr) {
        return leave(callExpanded(runtime_, arguments, types, callee.builtIn->body));
    }
    return kind == CallKind::Expanded ? expand() : enter(*callee.function);
}

/// Binds the parameters to the values on top of the stack. Of two with one name, the first counts.
const Instruction* Machine::enter(const Function& function) {
    const std::size_t first = stack_.size() - function.parameters.size();
    for (std::size_t i = function.parameters.size(); i-- > 0;) {
        store(function.parameters[i], stack_[first + i]);
        // The cases of a joint die are the codes of its tuples.
        if (const std::size_t parts = stack_[frames_.back().base + i].parts();
            parts > 0 && stack_[first + i].isNumber()) {
            store(function.parameters[i],
                  tupleOf(runtime_, runtime_.tuples.tupleOf(stack_[first + i].number(), parts)));
        }
    }
    return &code_.instructions[function.entry];
}

/// The parameters start afresh in each case of an expanded call, but other variables last from one case to the next.
const Instruction* Machine::returnFromCase(Value result) {
    Frame& frame = frames_.back();
    running_ = frame.call;
    chargeInstructions();
    if (!frame.expansion) {
        return leave(std::move(result));
    }
    const Function& function = *callees_[frame.signature].function;
    const std::size_t arity = function.parameters.size();
    unchargedInstructions_ += 2 * arity;
    stack_.resize(frame.base + 2 * arity);
    const std::span<Value> current = std::span(stack_).last(arity);
    for (std::size_t i = 0; i < arity; ++i) {
        if (function.types[i] == Type::Sequence && stack_[frame.base + i].pool() != nullptr) {
            current[i] = variables_[function.parameters[i]].value = {}; // so that the roll can change in place
        }
    }
    frame.results.encode(runtime_, result);
    if (frame.tree() != nullptr) {
        restoreHidden(frame.hiddenBeforeCase);
    }
    if (!frame.expansion->record(std::move(result))) {
        return leave(frame.results.decoded(frame.expansion->finish()));
    }
    frame.expansion->writeCase(current);
    return enter(function);
}

Value Machine::callUnremembered(const BuiltIn& builtIn, std::size_t base) {
    // A function that it runs may move the stack.
    std::vector<Value> arguments(stack_.begin() + static_cast<std::ptrdiff_t>(base), stack_.end());
    CaseResults results;
    return results.decoded(callExpanded(runtime_, arguments, builtIn.types, [&](Runtime&, std::span<Value> current) {
        Value result = builtIn.body(runtime_, current);
        if (current.data() != arguments.data()) { // it is one case of several
            results.encode(runtime_, result);
        }
        return result;
    }));
}

void Machine::restoreHidden(std::size_t kept) {
    for (; hidden_.size() > kept; hidden_.pop_back()) {
        variables_[hidden_.back().slot] = std::move(hidden_.back().variable);
    }
}

const Instruction* Machine::leave(Value result) {
    const Frame& frame = frames_.back();
    restoreHidden(frame.hiddenBefore);
    --depth_;
    if (runtime_.takesShortcuts && runtime_.budget.spent() - frame.spentBefore > worthRemembering) {
        remember(frame, result);
    }
    deepest_ = std::max(deepest_, frame.deepestBefore);
    stack_.resize(frame.base);
    stack_.push_back(std::move(result));
    const Instruction* const next = frame.call + 1;
    frames_.pop_back();
    return next;
}

bool Machine::recall(SignatureId signature, std::size_t base) {
    collectInputs(signature, base);
    const CallMemo::Entry* known = calls_.find(signature, inputs_, runtime_.settings.functionDepth - depth_);
    inputs_.clear();
    if (known == nullptr) {
        return false;
    }
    deepest_ = std::max(deepest_, depth_ + known->levels);
    stack_.resize(base);
    stack_.push_back(known->result);
    return true;
}

void Machine::remember(const Frame& frame, const Value& result) {
    if (!callees_[frame.signature].freeVariables) {
        callees_[frame.signature].freeVariables = freeVariablesOf(frame.signature);
    }
    makeRoom();
    collectInputs(frame.signature, frame.base);
    calls_.insert({frame.signature, inputs_, result, deepest_ - depth_, deepest_ > runtime_.settings.functionDepth});
    inputs_.clear();
}

void Machine::collectInputs(SignatureId signature, std::size_t base) {
    const Callee& callee = callees_[signature];
    const std::size_t arity = (callee.function != nullptr ? callee.function->types : callee.builtIn->types).size();
    const std::span<const Value> arguments = std::span(stack_).subspan(base, arity);
    inputs_.assign(arguments.begin(), arguments.end());
    for (const Slot slot : *callee.freeVariables) {
        // A variable without a value holds 0, and must not pass for one that was given 0.
        const bool isAssigned = variables_[slot].depth != unassigned;
        inputs_.emplace_back(isAssigned ? 1 : 0);
        if (isAssigned) {
            inputs_.push_back(variables_[slot].value);
        }
    }
}

std::vector<Slot> Machine::freeVariablesOf(SignatureId signature) {
    const Function* const root = callees_[signature].function;
    if (root == nullptr) {
        return {};
    }
    runtime_.budget.spend(real(variables_.size() + callees_.size()));
    std::vector<bool> isSettled(variables_.size());
    for (const Slot parameter : root->parameters) {
        isSettled[parameter] = true;
    }
    std::vector<Slot> free;
    std::vector<bool> isReached(callees_.size());
    isReached[signature] = true;
    for (std::vector<const Function*> pending{root}; !pending.empty();) {
        const Function& function = *pending.back();
        pending.pop_back();
        runtime_.budget.spend(5 * real(1 + function.freeVariables.size() + function.callees.size()));
        for (const Slot slot : function.freeVariables) {
            if (!isSettled[slot]) {
                isSettled[slot] = true;
                free.push_back(slot);
            }
        }
        for (const SignatureId callee : function.callees) {
            if (!isReached[callee] && callees_[callee].function != nullptr) {
                isReached[callee] = true;
                pending.push_back(callees_[callee].function);
            }
        }
    }
    return free;
}

void Machine::noteDepthReached() {
    if (!std::exchange(hasWarnedOfDepth_, true) && options_.onWarning) {
        options_.onWarning("calls reached the maximum function depth (" +
                           std::to_string(runtime_.settings.functionDepth) +
                           "), so deeper ones gave the empty die; to follow them further, write `set \"maximum "
                           "function depth\" to N`");
    }
}

void Machine::refuseCall(SignatureId signature) const {
    constexpr std::size_t longestShown = 120;
    const std::string wanted = support::excerpt(code_.signatures[signature], longestShown);
    const std::string start = "no function `[" + wanted + "]`";
    std::vector<std::string_view> known;
    for (const Function& function : code_.functions) {
        if (function.signature == signature) {
            throw Mistake{start + " yet; move its definition above the first call"};
        }
        known.emplace_back(code_.signatures[function.signature]);
    }
    for (const BuiltIn& builtIn : builtIns()) {
        known.push_back(builtIn.signature);
    }
    std::optional<std::string> meant = support::closestWord(wanted, known);
    const auto wordsOf = [](std::string_view text) {
        std::string letters(text);
        std::erase_if(letters, [](char letter) { return letter == '?' || letter == ' ' || letter == '"'; });
        return letters;
    };
    if (const auto same = std::ranges::find(known, wordsOf(wanted), wordsOf); same != known.end()) {
        meant = *same;
    }
    if (!meant && wanted.find('"') != std::string::npos) {
        throw Mistake{start + R"(; only built-in functions take a string, as in `[roll "4d6dl1"]`)"};
    }
    if (!meant) {
        throw Mistake{start + "; define it above, as in `function: double X:n { result: 2 * X }`"};
    }
    const bool lacksValues = std::ranges::count(*meant, '?') > std::ranges::count(wanted, '?');
    const bool mayHaveMerged = lacksValues && meant->find("? ?") != std::string::npos;
    throw Mistake{start + "; did you mean `[" + *meant + "]`?" +
                  (mayHaveMerged ? " Put each value in parentheses: `2 d6` and `2 -1` are read as one" : "")};
}

} // namespace dice::detail::program
