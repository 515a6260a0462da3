// Idle parts are found by interval arithmetic, in one pass from the leaves up. An interval may be wider than the values
// that can occur but never narrower, so a part that is called idle is idle.
#include "notation/hints.hpp"

#include "notation/printer.hpp"
#include "notation/scanner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dice::detail::notation {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Interval {
    double low = -unbounded;
    double high = unbounded;

    [[nodiscard]] bool isPoint() const { return low == high; }
};

/// Gives up on ends too large for a double to hold exactly.
Interval intervalOf(double low, double high) {
    constexpr double exact = 1e15;
    return {std::abs(low) < exact ? low : -unbounded, std::abs(high) < exact ? high : unbounded};
}

Interval hull(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval operator*(Interval a, Interval b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [low, high] =
        std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
    return intervalOf(low, high);
}

/// The outcome of `a RELATION b`, if it is the same for all their values.
std::optional<bool> outcomeOf(Operator relation, Interval a, Interval b) {
    const auto decided = [](bool always, bool never) { return always || never ? std::optional(always) : std::nullopt; };
    const bool same = a.isPoint() && b.isPoint() && a.low == b.low;
    const bool apart = a.high < b.low || b.high < a.low;
    switch (relation) {
    case Operator::Equal:
        return decided(same, apart);
    case Operator::NotEqual:
        return decided(apart, same);
    case Operator::Less:
        return decided(a.high < b.low, a.low >= b.high);
    case Operator::LessEqual:
        return decided(a.high <= b.low, a.low > b.high);
    case Operator::SameParity:
        return std::nullopt;
    case Operator::Greater:
        return decided(a.low > b.high, a.high <= b.low);
    default:
        return decided(a.low >= b.high, a.high < b.low);
    }
}

Interval combined(Operator op, Interval a, Interval b) {
    switch (op) {
    case Operator::Add:
        return intervalOf(a.low + b.low, a.high + b.high);
    case Operator::Subtract:
        return intervalOf(a.low - b.high, a.high - b.low);
    case Operator::Multiply:
        return a * b;
    case Operator::Min:
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Operator::Max:
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operator::Power:
        return {};
    case Operator::Remainder:
        return b.low > 0 ? Interval{0, b.high - 1} : Interval{};
    default:
        if (op >= Operator::Equal) {
            return {0, 1};
        }
        return b.isPoint() && b.low > 0 ? Interval{std::floor(a.low / b.low), std::ceil(a.high / b.low)} : Interval{};
    }
}

/// What is known of a pool between two of its modifiers.
struct PoolBounds {
    Interval count{0, unbounded};
    Interval member;
    Interval fresh; ///< a die that an explosion or a reroll draws
};

class HintFinder {
public:
    HintFinder(const Tree& tree, const std::vector<bool>& inBrackets, bool usesConstants,
               std::vector<std::string>& hints)
        : tree_(tree), inBrackets_(inBrackets), usesConstants_(usesConstants), hints_(hints),
          known_(tree.nodes.size()) {}

    void run(bool onlyIdleDice) {
        onlyIdleDice_ = onlyIdleDice;
        for (; id_ < tree_.nodes.size(); ++id_) {
            known_[id_].value = std::visit([&](const auto& form) { return examine(form); }, tree_[id_].form);
        }
    }

private:
    struct Known {
        Interval value;
        PoolBounds pool;
    };

    [[nodiscard]] Interval valueOf(NodeId id) const { return id < known_.size() ? known_[id].value : Interval{}; }

    template <class Form>
    static Interval examine(const Form& /*unused*/) {
        return {};
    }

    static Interval examine(const Number& number) {
        return intervalOf(static_cast<double>(number.value), static_cast<double>(number.value));
    }

    Interval examine(const Unary& unary) {
        return unary.kind == Unary::Kind::Negate ? valueOf(unary.operand) * Interval{-1, -1} : Interval{0, unbounded};
    }

    Interval examine(const If& choice) { return hull(valueOf(choice.then), valueOf(choice.otherwise)); }

    Interval examine(const Chain& chain) {
        Interval value = valueOf(chain.first);
        if (!onlyIdleDice_ && operandPrecedence(chain) == Precedence::Comparison &&
            !hintAtCounting(chain.first, chain.steps.front())) {
            const Interval right = valueOf(chain.steps.front().operand);
            const std::optional<bool> outcome = outcomeOf(chain.steps.front().op, value, right);
            if (outcome && !usesConstants_ && !(value.isPoint() && right.isPoint())) {
                hints_.push_back(print(tree_, id_) + " is " + (*outcome ? "always" : "never") +
                                 " true, whatever the dice show");
            }
        }
        for (const Chain::Step& step : chain.steps) {
            value = combined(step.op, value, valueOf(step.operand));
        }
        return value;
    }

    /// For a test such as `10d10>=8`, which other rollers read as a count of successes. True if it gave a hint.
    bool hintAtCounting(NodeId left, const Chain::Step& test) {
        const auto* pool = tree_.as<Pool>(left);
        const auto* target = tree_.as<Number>(test.operand);
        if (pool == nullptr || target == nullptr || pool->successes || inBrackets_[left] ||
            !tree_[left].label.empty() || std::holds_alternative<NamedPool>(pool->source) ||
            std::ranges::any_of(pool->modifiers, [](const Modifier& m) { return std::holds_alternative<Select>(m); })) {
            return false;
        }
        const PoolBounds& bounds = known_[left].pool;
        const Dice* dice = tree_.diceOf(left);
        const Interval count = dice != nullptr ? valueOf(dice->count) : bounds.count;
        if (count.high <= 1 || outcomeOf(Operator::Equal, bounds.fresh, valueOf(test.operand)) == false) {
            return false;
        }
        const bool strict = test.op == Operator::Less || test.op == Operator::Greater;
        const std::string symbol(symbolOf(test.op));
        hints_.push_back(
            printUnlabelled(tree_, id_) + " tests the total" +
            (strict ? " (and Roll20's " + symbol + " is " + symbol + "= here; see --dialect roll20)" : "") +
            "; to count the dice that pass, write " + print(tree_, left) + "cs" + symbol +
            std::to_string(target->value));
        return true;
    }

    Interval examine(const Pool& pool) {
        PoolBounds& bounds = known_[id_].pool;
        bounds = std::visit([&](const auto& source) { return boundsOf(source); }, pool.source);
        bounds.fresh = hull(bounds.member, std::holds_alternative<Merge>(pool.source) ? bounds.fresh : bounds.member);
        hinted_ = usesConstants_ || (onlyIdleDice_ && tree_.diceOf(id_) == nullptr);
        for (const Modifier& modifier : pool.modifiers) {
            std::visit([&](const auto& kind) { modify(bounds, kind); }, modifier);
        }
        if (!pool.successes) {
            return bounds.count * bounds.member;
        }
        hintAtCritical(pool, bounds);
        const Condition& success = pool.successes->success;
        if (outcomeOf(success.relation, bounds.member, valueOf(success.operand)) == true && !bounds.member.isPoint()) {
            hintAtIdle("every die passes the cs");
        }
        canMatch(bounds, success, "cs");
        if (pool.successes->failure) {
            canMatch(bounds, *pool.successes->failure, "f");
        }
        return {pool.successes->failure ? -bounds.count.high : 0, bounds.count.high};
    }

    [[nodiscard]] PoolBounds boundsOf(const Dice& dice) const {
        Interval faces{unbounded, -unbounded};
        if (const auto* numbered = std::get_if<NumberedFaces>(&dice.faces)) {
            faces = {1, std::max(1.0, valueOf(numbered->size).high)};
        } else {
            for (const FaceRun& run : std::get<CustomFaces>(dice.faces).runs) {
                faces = hull(faces, intervalOf(static_cast<double>(run.low), static_cast<double>(run.high)));
            }
        }
        return {combined(Operator::Max, valueOf(dice.count), {0, 0}), faces, faces};
    }

    [[nodiscard]] PoolBounds boundsOf(const Totals& totals) const {
        Interval member = valueOf(totals.members.front());
        for (const NodeId id : totals.members) {
            member = hull(member, valueOf(id));
        }
        const auto count = static_cast<double>(totals.members.size());
        return {{count, count}, member, member};
    }

    [[nodiscard]] PoolBounds boundsOf(const Repeat& repeat) const {
        return {combined(Operator::Max, valueOf(repeat.count), {0, 0}), valueOf(repeat.body), valueOf(repeat.body)};
    }

    [[nodiscard]] PoolBounds boundsOf(const Merge& merge) const {
        PoolBounds all{{0, 0}, {unbounded, -unbounded}, {unbounded, -unbounded}};
        for (const NodeId term : merge.terms) {
            const PoolBounds& part = known_[term].pool;
            all = {combined(Operator::Add, all.count, part.count), hull(all.member, part.member),
                   hull(all.fresh, part.fresh)};
        }
        return all;
    }

    static PoolBounds boundsOf(const NamedPool& /*unused*/) { return {}; }

    void modify(PoolBounds& bounds, const Select& select) {
        const Interval asked = combined(Operator::Max, valueOf(select.count), {0, 0});
        const bool takesAll = asked.low >= bounds.count.high;
        if (bounds.count.high > 0 && (takesAll || asked.high == 0)) {
            if (takesAll != select.drops()) {
                hintAtIdle(select.drops() ? "the drop takes no dice" : "the keep leaves nothing out");
            } else {
                hintAtEmptyPool(select);
            }
        }
        bounds.count = select.drops()
                           ? combined(Operator::Max, combined(Operator::Subtract, bounds.count, asked), {0, 0})
                           : combined(Operator::Min, bounds.count, asked);
    }

    void modify(PoolBounds& bounds, const Explode& explode) {
        if (!canMatch(bounds, explode.condition, "!")) {
            return;
        }
        if (explode.kind == Explode::Kind::Compound) {
            bounds.member = combined(Operator::Add, bounds.member, bounds.fresh * Interval{0, unbounded});
        } else {
            const double loss = explode.kind == Explode::Kind::Penetrate ? 1 : 0;
            bounds.member = hull(bounds.member, {bounds.fresh.low - loss, bounds.fresh.high});
            bounds.count.high = unbounded;
        }
    }

    void modify(PoolBounds& bounds, const Reroll& reroll) {
        for (const Condition& condition : reroll.conditions) {
            bounds.member = hull(bounds.member, bounds.fresh); // a fresh die meets every condition again
            canMatch(bounds, condition, reroll.once ? "ro" : "r");
        }
    }

    void modify(PoolBounds& bounds, const Clamp& clamp) {
        const bool raises = clamp.kind == Clamp::Kind::AtLeast;
        if (outcomeOf(raises ? Operator::Less : Operator::Greater, bounds.member, valueOf(clamp.bound)) == false) {
            hintAtIdle(raises ? "min raises no die" : "max lowers no die");
        }
        bounds.member = combined(raises ? Operator::Max : Operator::Min, bounds.member, valueOf(clamp.bound));
    }

    void modify(PoolBounds& bounds, const Pick& pick) {
        if (pick.conditions.size() == 1 && !pick.ranks()) {
            const std::string_view opening = pickOpenings.at(static_cast<std::size_t>(pick.action));
            canMatch(bounds, pick.conditions.front(), opening.substr(0, opening.size() - 1));
        }
        bounds.member = pick.redraws() ? hull(bounds.member, bounds.fresh) : bounds.member;
        bounds.count.low = pick.redraws() ? bounds.count.low : 0;
        bounds.count.high = pick.action == Pick::Action::Explode ? unbounded : bounds.count.high;
    }

    /// Whether a member of the pool may meet the condition. If none can, it gives a hint.
    bool canMatch(const PoolBounds& bounds, const Condition& condition, std::string_view modifier) {
        const Interval operand = valueOf(condition.operand);
        if (outcomeOf(condition.relation, bounds.member, operand) != false) {
            return true;
        }
        std::string cause = "no die can meet the condition of " + std::string(modifier);
        if ((condition.relation == Operator::Greater && operand.low == bounds.member.high) ||
            (condition.relation == Operator::Less && operand.high == bounds.member.low)) {
            const std::string symbol(symbolOf(condition.relation));
            cause += " (Roll20's " + symbol + " is " + symbol + "= here; see --dialect roll20)";
        }
        hintAtIdle(cause);
        return false;
    }

    /// A pool gets one hint at most, since the rest tend to follow from the first.
    void hintAtIdle(const std::string& cause) {
        if (std::exchange(hinted_, true)) {
            return;
        }
        const std::string text = printUnlabelled(tree_, id_);
        const auto* totals = std::get_if<Totals>(&tree_.as<Pool>(id_)->source);
        if (totals == nullptr || totals->members.size() > 1) {
            hints_.push_back("in " + text + ", " + cause);
            return;
        }
        std::string hint = "in " + text + ", brackets make one total, so " + cause;
        const NodeId inside = totals->members.front();
        const auto* pool = tree_.as<Pool>(inside);
        if (tree_.diceOf(inside) != nullptr && pool->modifiers.empty() && !pool->successes &&
            tree_[inside].label.empty()) {
            const std::string dice = print(tree_, inside);
            hint += "; to act on each die, write " + dice + text.substr(dice.size() + 2);
        }
        hints_.push_back(hint);
    }

    /// `1d2d4` drops four dice here, and rolls 1d2 four-sided dice in AnyDice.
    void hintAtEmptyPool(const Select& select) {
        const Pool& pool = *tree_.as<Pool>(id_);
        const auto* size = tree_.as<Number>(select.count);
        if (hinted_ || onlyIdleDice_ || tree_.diceOf(id_) == nullptr || pool.modifiers.size() > 1 || pool.successes ||
            size == nullptr || size->value < 2 || select.kind != Select::Kind::DropLowest ||
            !tree_[select.count].label.empty()) {
            hintAtIdle("no dice are left");
            return;
        }
        const std::string text = printUnlabelled(tree_, id_);
        const std::string faces = std::to_string(size->value);
        hints_.push_back(text + " drops every die, since a second d means dl; to roll that many d" + faces +
                         ", write (" + text.substr(0, text.rfind("dl")) + ")d" + faces);
    }

    /// In Roll20, `d20cs>19` only colours a high roll.
    void hintAtCritical(const Pool& pool, const PoolBounds& bounds) {
        const Condition& success = pool.successes->success;
        const bool high = success.relation != Operator::Less && success.relation != Operator::LessEqual &&
                          success.relation != Operator::SameParity;
        if (!hinted_ && !onlyIdleDice_ && tree_.diceOf(id_) != nullptr && bounds.count.high == 1 &&
            bounds.fresh.high >= 20 && high && !pool.successes->failure &&
            tree_.as<Number>(success.operand) != nullptr && tree_[success.operand].label.empty()) {
            hinted_ = true;
            const std::string text = printUnlabelled(tree_, id_);
            hints_.push_back(text +
                             " counts successes, so it is 1 or 0; if cs is Roll20's critical mark, use --dialect "
                             "roll20, or crit, or write " +
                             text.substr(0, text.rfind("cs")));
        }
    }

    const Tree& tree_;
    const std::vector<bool>& inBrackets_;
    bool usesConstants_;
    bool onlyIdleDice_ = false;
    std::vector<std::string>& hints_;
    std::vector<Known> known_; ///< for each node
    NodeId id_ = 0;            ///< the node being examined
    bool hinted_ = false;      ///< whether that node has had its hint
};

bool hasModifierOrTest(const Node& node) {
    const auto* pool = std::get_if<Pool>(&node.form);
    const auto* chain = std::get_if<Chain>(&node.form);
    return (pool != nullptr && (!pool->modifiers.empty() || pool->successes)) ||
           (chain != nullptr && operandPrecedence(*chain) == Precedence::Comparison);
}

} // namespace

void addHints(const Tree& tree, const std::vector<bool>& inBrackets, bool usesConstants,
              std::vector<std::string>& hints) {
    if (std::ranges::any_of(tree.nodes, hasModifierOrTest)) {
        HintFinder(tree, inBrackets, usesConstants, hints).run(false);
    }
    const auto* times = tree.as<Number>(tree.root);
    const std::size_t letter = tree.comment.find_first_not_of("0123456789");
    if (times != nullptr && letter != std::string::npos && startsDice(std::string_view(tree.comment).substr(letter))) {
        const std::string count = std::to_string(times->value);
        hints.push_back("# starts a note, so no dice are rolled; for " + count + " rolls, use dicebag -n " + count +
                        " or repeat(" + count + ", ...)");
    }
}

void addHintsAtIdleDice(const Tree& tree, std::vector<std::string>& hints) {
    HintFinder(tree, std::vector<bool>(tree.nodes.size()), false, hints).run(true);
}

} // namespace dice::detail::notation
