// Turns a Trace into a Result: the list of dice, and the working, which is text such as `[6, 4, 3, ~1~] + 2`.
// For a Breakdown it also cuts the working up, and hands each piece and each die to the term that it belongs to.
#include "roller/trace.hpp"

#include "notation/printer.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::roller {
namespace {

using notation::Precedence;

class ResultWriter {
public:
    ResultWriter(const Tree& tree, const Trace& trace) : tree_(tree), trace_(trace) {}

    Result result() && {
        result_.total = trace_[noStep].value;
        write(noStep, Precedence::Open, {});
        return std::move(result_);
    }

    Breakdown breakdown() && {
        RolledTerm outside;
        term_ = &outside;
        write(noStep, Precedence::Open, {});
        Breakdown breakdown{std::move(outside.terms.front()), totalsByLabel(tree_, trace_)};
        const auto isCheckDie = [](const RolledDie& die) { return die.kept && die.die == "d20"; };
        if (const auto die = std::ranges::find_if(result_.dice, isCheckDie); die != result_.dice.end()) {
            breakdown.natural = static_cast<int>(die->face);
        }
        return breakdown;
    }

private:
    /// What a die inherits from the steps that enclose it.
    struct Context {
        bool kept = true;
        std::string_view label;
        Order order = Order::AsRolled; ///< of the join that a pool is a term of
    };

    void put(std::string_view text) {
        result_.working += text;
        trace_.checkResultSize(result_.working.size() + diceBytes_);
    }

    [[nodiscard]] Context within(const Step& step, Context context) const {
        const std::string& label = tree_[step.node].label;
        return {context.kept && !step.discarded, label.empty() ? context.label : label, context.order};
    }

    void write(StepId id, Precedence needed, Context outer) {
        term_ == nullptr ? writeWorking(id, needed, outer) : writeTerm(id, needed, outer);
    }

    /// The working that has been written since the last call.
    std::string takeWorking() { return result_.working.substr(std::exchange(taken_, result_.working.size())); }

    void writeTerm(StepId id, Precedence needed, Context outer) {
        const Step& step = trace_[id];
        RolledTerm term{.text = notation::printUnlabelled(tree_, step.node),
                        .label = tree_[step.node].label,
                        .total = totalOfStep(tree_, trace_, id),
                        .kept = within(step, outer).kept,
                        .lead = takeWorking()};
        diceBytes_ += sizeof(RolledTerm) + term.text.size() + term.label.size();
        RolledTerm* const parent = std::exchange(term_, &term);
        writeWorking(id, needed, outer);
        term_ = parent;
        term.tail = takeWorking();
        if (!term.dice.empty()) {
            term.tail.resize(term.tail.find('['));
        }
        parent->terms.push_back(std::move(term));
    }

    void writeWorking(StepId id, Precedence needed, Context outer) {
        const Step& step = trace_[id];
        const bool brackets = notation::precedenceOf(tree_, step.node) < needed;
        put(brackets ? "(" : "");
        std::visit([&](const auto& form) { this->writeForm(form, step, within(step, outer)); }, tree_[step.node].form);
        put(brackets ? ")" : "");
    }

    /// Writes the step, and returns the one after it.
    StepId writeNext(StepId id, Precedence needed, Context context) {
        write(id, needed, context);
        return trace_[id].next;
    }

    void writeForm(const Number& number, const Step& /*step*/, Context /*context*/) {
        put(std::to_string(number.value));
    }

    void writeForm(const Name& /*name*/, const Step& step, Context /*context*/) { put(std::to_string(step.face)); }

    void writeForm(const OpenName& open, const Step& /*step*/, Context /*context*/) { put(open.name); }

    void writeForm(const Unary& unary, const Step& step, Context context) {
        if (unary.kind == Unary::Kind::Abs) {
            put("abs(");
            write(step.firstChild, Precedence::Open, context);
            put(")");
        } else {
            put(unary.kind == Unary::Kind::Not ? "not " : "-");
            write(step.firstChild, unary.kind == Unary::Kind::Not ? Precedence::Not : Precedence::Atom, context);
        }
    }

    void writeForm(const Chain& chain, const Step& step, Context context) {
        const std::string_view function = notation::functionOf(chain);
        const Precedence operands = chain.steps.empty() ? Precedence::Atom : notation::operandPrecedence(chain);
        const bool commas = operands == Precedence::Open;
        put(function.empty() ? "" : std::string(function) + "(");
        StepId child =
            writeNext(step.firstChild, operands == Precedence::Comparison ? Precedence::Sum : operands, context);
        for (const Chain::Step& link : chain.steps) {
            put((commas ? "" : " ") + std::string(notation::symbolOf(link.op)) + " ");
            child = writeNext(child, commas ? operands : notation::tighter(operands), context);
        }
        put(function.empty() ? "" : ")");
    }

    void writeForm(const Logic& logic, const Step& step, Context context) {
        const bool isOr = logic.kind == Logic::Kind::Or;
        const Precedence needed = isOr ? Precedence::And : Precedence::Not;
        StepId child = writeNext(step.firstChild, needed, context);
        for (std::size_t written = 1; written < logic.operands.size(); ++written) {
            put(isOr ? " or " : " and ");
            if (child == noStep) {
                put("...");
                return;
            }
            child = writeNext(child, needed, context);
        }
    }

    void writeForm(const If& /*choice*/, const Step& step, Context context) {
        const bool taken = trace_[step.firstChild].value != 0;
        put("if ");
        const StepId branch = writeNext(step.firstChild, Precedence::Open, context);
        put(taken ? " then " : " then ... else ");
        write(branch, Precedence::Open, context);
    }

    void writeForm(const Let& let, const Step& step, Context context) {
        StepId child = step.firstChild;
        for (const Let::Binding& binding : let.bindings) {
            put((child == step.firstChild ? "let " : ", ") + tree_.slotNames[binding.slot] + " = ");
            child = writeNext(child, Precedence::Open, context);
        }
        put(" in ");
        write(child, Precedence::Open, context);
    }

    void writeForm(const Matches& matches, const Step& step, Context context) {
        put("matches(");
        const StepId rank = writeNext(step.firstChild, Precedence::Open, context);
        if (tree_.as<Number>(matches.rank) == nullptr || trace_[rank].value != 1) {
            put(", ");
            write(rank, Precedence::Open, context);
        }
        put(")");
    }

    /// Writes the pool's computed parameters, each in brackets, and then its members.
    void writeForm(const Pool& pool, const Step& step, Context context) {
        const auto* merge = std::get_if<Merge>(&pool.source);
        const bool braces = merge != nullptr || std::holds_alternative<Totals>(pool.source) ||
                            std::holds_alternative<Repeat>(pool.source);
        const auto isMember = [&](const Step& child) {
            return child.kind != Step::Kind::Node ||
                   (merge != nullptr && std::ranges::binary_search(merge->terms, child.node));
        };
        const Order order = context.order != Order::AsRolled ? context.order : pool.order;
        context.order = Order::AsRolled;
        for (StepId child = step.firstChild; child != noStep; child = trace_[child].next) {
            if (!isMember(trace_[child]) && tree_.as<Number>(trace_[child].node) == nullptr) {
                put("(");
                write(child, Precedence::Open, context);
                put(")");
            }
        }
        put(braces ? "{" : "[");
        std::string_view separator;
        forEachChild(step, merge != nullptr ? Order::AsRolled : order, [&](StepId child) {
            if (isMember(trace_[child]) && !trace_[child].compounded) {
                put(std::exchange(separator, merge != nullptr ? " + " : ", "));
                merge != nullptr ? write(child, Precedence::Atom, {context.kept, context.label, order})
                                 : writeMember(child, context);
            }
        });
        put(braces ? "}" : "]");
    }

    template <class Visit>
    void forEachChild(const Step& step, Order order, Visit visit) const {
        std::vector<StepId> sorted;
        for (StepId child = step.firstChild; child != noStep; child = trace_[child].next) {
            order == Order::AsRolled ? visit(child) : sorted.push_back(child);
        }
        std::ranges::sort(sorted, {}, [&](StepId child) {
            return std::pair(order == Order::Ascending ? trace_[child].value : ~trace_[child].value, child);
        });
        std::ranges::for_each(sorted, visit);
    }

    /// Calls `visit` for a member's own step and for each that is compounded into it.
    template <class Visit>
    void forEachPart(StepId member, Visit visit) const {
        StepId id = member;
        do {
            visit(id);
            id = trace_[id].next;
        } while (id != noStep && trace_[id].compounded);
    }

    void writeMember(StepId id, Context context) {
        const Step& member = trace_[id];
        const bool struck = member.dropped || member.rerolled;
        context.kept = context.kept && !struck && !member.discarded;
        auto change = static_cast<std::uint64_t>(member.value); // unsigned, because the parts' sum may wrap on the way
        put(struck ? "~" : "");
        forEachPart(id, [&](StepId part) {
            put((part == id ? "" : "+") + std::to_string(trace_[part].face) + (trace_[part].exploded ? "!" : ""));
            change -= static_cast<std::uint64_t>(trace_[part].face);
        });
        put(change == 0 ? "" : "->" + std::to_string(member.value));
        put(member.rerolled ? "r" : "");
        put(member.successes > 0 ? "*" : "");
        put(member.successes < 0 ? "f" : "");
        put(member.critical ? " crit" : "");
        put(member.fumble ? " fumble" : "");
        put(struck ? "~" : "");
        forEachPart(id, [&](StepId part) {
            if (member.kind == Step::Kind::Die) {
                listDie(trace_[part], member, part == id ? change : 0, context);
            } else if (member.kind == Step::Kind::Total) {
                writeOrigin(part, context);
            }
        });
    }

    /// Writes the working of a member that is a total, such as the `[3, 4]` in `{7 [3, 4]}`.
    void writeOrigin(StepId total, Context context) {
        const NodeId node = trace_[total].node;
        if (tree_.as<Number>(node) == nullptr && tree_.as<Name>(node) == nullptr) {
            const bool isPool = tree_.as<Pool>(node) != nullptr;
            put(isPool ? " " : " (");
            write(total, Precedence::Open, context);
            put(isPool ? "" : ")");
        }
    }

    void listDie(const Step& die, const Step& member, std::uint64_t change, Context context) {
        const auto* custom = std::get_if<CustomFaces>(&tree_.diceOf(die.node)->faces);
        const RolledDie& listed = result_.dice.emplace_back(RolledDie{
            .die = custom != nullptr ? notation::print(*custom) : "d" + std::to_string(die.size),
            .face = die.face,
            .value = static_cast<std::int64_t>(static_cast<std::uint64_t>(die.face) + change),
            .kept = context.kept,
            .rerolled = member.rerolled,
            .exploded = die.exploded,
            .successes = die.successes != 0 ? die.successes : die.copySuccesses,
            .label = std::string(context.label),
            .critical = die.critical,
            .fumble = die.fumble,
        });
        diceBytes_ += sizeof(RolledDie) + listed.die.size() + listed.label.size();
        trace_.checkResultSize(diceBytes_);
        if (term_ != nullptr) {
            term_->dice.push_back(listed);
        }
    }

    const Tree& tree_;
    const Trace& trace_;
    Result result_;
    std::size_t diceBytes_ = 0;  ///< of the dice and the terms so far
    RolledTerm* term_ = nullptr; ///< the one being written, if a Breakdown is wanted
    std::size_t taken_ = 0;      ///< how much of the working has gone into terms
};

} // namespace

Result resultOf(const Tree& tree, const Trace& trace) {
    return ResultWriter(tree, trace).result();
}

Breakdown breakdownOf(const Tree& tree, const Trace& trace) {
    return ResultWriter(tree, trace).breakdown();
}

} // namespace dice::detail::roller
