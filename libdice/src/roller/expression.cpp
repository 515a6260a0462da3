// The public Expression and `parse`.
#include <dice/expression.hpp>

#include "notation/parser.hpp"
#include "notation/printer.hpp"
#include "roller/compiled.hpp"
#include "roller/roller.hpp"

#include <algorithm>

namespace dice::detail {

struct ExpressionAccess {
    static Expression make(Compiled compiled) {
        return Expression(std::make_shared<const Compiled>(std::move(compiled)));
    }
    static const Compiled& compiledOf(const Expression& expression) { return *expression.compiled_; }
};

namespace roller {
namespace {

Workspace& threadWorkspace() {
    thread_local Workspace workspace;
    return workspace;
}

Compiled compile(std::string_view text, const ParseOptions& options) {
    Compiled compiled;
    compiled.tree = notation::Parser(text, options.constants).parse(compiled.hints);
    for (NodeId id = 0; id < compiled.tree.nodes.size(); ++id) {
        const Dice* dice = compiled.tree.diceOf(id);
        if (const auto* custom = dice == nullptr ? nullptr : std::get_if<CustomFaces>(&dice->faces)) {
            compiled.faceTables.emplace(id, *custom);
        }
    }
    compiled.plainSum = PlainSum::of(compiled.tree);
    return compiled;
}

} // namespace

const Tree& treeOf(const Expression& expression) {
    return ExpressionAccess::compiledOf(expression).tree;
}

} // namespace roller
} // namespace dice::detail

namespace dice {

namespace notation = detail::notation;
namespace roller = detail::roller;

Expression::Expression(std::shared_ptr<const detail::Compiled> compiled) : compiled_(std::move(compiled)) {}

Result Expression::roll(Rng& rng) const {
    roller::Trace trace;
    roller::Roller(*compiled_, rng, roller::threadWorkspace(), &trace).roll();
    roller::settleNamedDice(compiled_->tree, trace);
    return roller::resultOf(compiled_->tree, trace);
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
        roller::Roller walker(*compiled_, rng, roller::threadWorkspace(), nullptr);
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

Expression parse(std::string_view text, const ParseOptions& options) {
    if (text.size() > notation::maxRollBytes) {
        throw LimitError("maxRollBytes",
                         "the roll is longer than " + std::to_string(notation::maxRollBytes) +
                             " bytes (the limit maxRollBytes); shorten it with counts, runs of faces or repeat");
    }
    return detail::ExpressionAccess::make(roller::compile(text, options));
}

} // namespace dice
