// The public Expression and `parse`.
#include <dice/expression.hpp>

#include "dialect/translate.hpp"
#include "notation/parser.hpp"
#include "notation/printer.hpp"
#include "roller/compiled.hpp"
#include "roller/roller.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <ostream>

namespace dice::detail::roller {
namespace {

/// Lends out the thread's workspace. After a large roll it frees the storage, so that a thread keeps under 1 MB.
class BorrowedWorkspace {
public:
    BorrowedWorkspace() = default;
    BorrowedWorkspace(const BorrowedWorkspace&) = delete;
    BorrowedWorkspace& operator=(const BorrowedWorkspace&) = delete;
    ~BorrowedWorkspace() {
        constexpr std::size_t mostKept = 20'000;
        if (work_->members.capacity() + work_->kinds.capacity() + work_->tests.capacity() + work_->slots.capacity() >
            mostKept) {
            *work_ = Workspace();
        }
    }

    [[nodiscard]] Workspace& get() const { return *work_; }

private:
    static Workspace& ofThread() {
        thread_local Workspace workspace;
        return workspace;
    }

    Workspace* work_ = &ofThread();
};

void requireValues(const Compiled& compiled) {
    if (!compiled.openNames.empty()) [[unlikely]] {
        throw Error("`" + support::excerpt(compiled.openNames.front()) +
                    "` has no value yet; give it one before the roll is made");
    }
}

Trace traceRoll(const Compiled& compiled, Rng& rng) {
    requireValues(compiled);
    Trace trace(compiled.limits.maxResultBytes);
    Roller(compiled, rng, BorrowedWorkspace().get(), &trace).roll();
    settleNamedDice(compiled.tree, trace);
    return trace;
}

Expression readNative(std::string_view text, const ParseOptions& options) {
    std::vector<std::string> hints;
    try {
        Tree tree = notation::Parser(text, options).parse(hints);
        return compile(std::move(tree), std::move(hints), options.limits);
    } catch (const ParseError& error) {
        throw dialect::withDialectNamed(error, options.limits);
    }
}

/// A translation is longer and deeper than its original, so it is read with more room.
Expression readDialect(std::string_view text, const ParseOptions& options) {
    dialect::Translation translation = dialect::translate(text, options);
    ParseOptions roomy = options;
    roomy.limits.maxNesting = std::min(2 * options.limits.maxNesting, notation::maxNesting);
    Tree tree = notation::Parser(translation.text, roomy).parse(translation.hints);
    tree.comment = std::move(translation.comment);
    return compile(std::move(tree), std::move(translation.hints), options.limits);
}

} // namespace

RollLimits lowerOfEach(const RollLimits& a, const RollLimits& b) {
    return {std::min(a.maxRollBytes, b.maxRollBytes), std::min(a.maxNesting, b.maxNesting),
            std::min(a.maxDice, b.maxDice), std::min(a.maxRollSteps, b.maxRollSteps),
            std::min(a.maxResultBytes, b.maxResultBytes)};
}

Expression compile(Tree tree, std::vector<std::string> hints, const RollLimits& limits) {
    Compiled compiled{.tree = std::move(tree), .hints = std::move(hints), .limits = limits};
    for (NodeId id = 0; id < compiled.tree.nodes.size(); ++id) {
        const Dice* dice = compiled.tree.diceOf(id);
        if (const auto* custom = dice == nullptr ? nullptr : std::get_if<CustomFaces>(&dice->faces)) {
            compiled.faceTables.emplace(id, *custom);
        }
        if (const auto* open = compiled.tree.as<OpenName>(id);
            open != nullptr && std::ranges::count(compiled.openNames, open->name) == 0) {
            compiled.openNames.push_back(open->name);
        }
    }
    compiled.plainSum = PlainSum::of(compiled.tree, limits);
    return ExpressionAccess::make(std::move(compiled));
}

const Tree& treeOf(const Expression& expression) {
    requireValues(ExpressionAccess::compiledOf(expression));
    return ExpressionAccess::compiledOf(expression).tree;
}

} // namespace dice::detail::roller

namespace dice {

namespace notation = detail::notation;
namespace roller = detail::roller;

Expression::Expression(std::shared_ptr<const detail::Compiled> compiled) : compiled_(std::move(compiled)) {}

Expression::Expression() {
    static const Expression zero = parse("0");
    compiled_ = zero.compiled_;
}

Result Expression::roll(Rng& rng) const {
    return roller::resultOf(compiled_->tree, roller::traceRoll(*compiled_, rng));
}

Breakdown Expression::rollTerms(Rng& rng) const {
    return roller::breakdownOf(compiled_->tree, roller::traceRoll(*compiled_, rng));
}

std::int64_t Expression::rollTotal(Rng& rng) const {
    std::int64_t total = 0;
    rollTotals(rng, {&total, 1});
    return total;
}

void Expression::rollTotals(Rng& rng, std::span<std::int64_t> totals) const {
    if (compiled_->plainSum) {
        compiled_->plainSum->roll(rng, totals);
    } else {
        roller::requireValues(*compiled_);
        const roller::BorrowedWorkspace workspace;
        roller::Roller walker(*compiled_, rng, workspace.get(), nullptr);
        std::ranges::generate(totals, [&] { return walker.roll(); });
    }
}

std::string Expression::toString() const {
    const notation::Tree& tree = compiled_->tree;
    return notation::print(tree, tree.root) + (tree.comment.empty() ? "" : " # " + tree.comment);
}

const std::string& Expression::getComment() const {
    return compiled_->tree.comment;
}

bool Expression::hasTest() const {
    using namespace detail::notation;
    return std::ranges::any_of(compiled_->tree.nodes, [](const Node& node) {
        const auto* chain = std::get_if<Chain>(&node.form);
        const auto* unary = std::get_if<Unary>(&node.form);
        return (chain != nullptr && operandPrecedence(*chain) == Precedence::Comparison) ||
               (unary != nullptr && unary->kind == Unary::Kind::Not) || std::holds_alternative<Logic>(node.form);
    });
}

const std::vector<std::string>& Expression::getHints() const {
    return compiled_->hints;
}

const std::vector<std::string>& Expression::getOpenNames() const {
    return compiled_->openNames;
}

std::ostream& operator<<(std::ostream& out, const Expression& expression) {
    return out << expression.toString();
}

Expression parse(std::string_view text, const ParseOptions& options) {
    ParseOptions capped = options;
    capped.limits = roller::lowerOfEach(options.limits, {});
    notation::checkLength(text.size(), capped.limits.maxRollBytes);
    return options.dialect == Dialect::Native ? roller::readNative(text, capped) : roller::readDialect(text, capped);
}

} // namespace dice
