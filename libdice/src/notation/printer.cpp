#include "notation/printer.hpp"

#include "notation/scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dice::detail::notation {
namespace {

class Printer {
public:
    explicit Printer(const Tree& tree) : tree_(tree) {}

    std::string text(NodeId id, Precedence needed) && {
        write(id, needed);
        return std::move(text_);
    }

private:
    /// Writes a node, in brackets if it binds less tightly than `needed`.
    void write(NodeId id, Precedence needed) {
        const Node& node = tree_[id];
        const bool brackets = precedenceOf(tree_, id) < (node.label.empty() ? needed : Precedence::Atom);
        text_ += brackets ? "(" : "";
        std::visit([this](const auto& form) { writeForm(form); }, node.form);
        text_ += brackets ? ")" : "";
        text_ += node.label.empty() ? "" : "[" + node.label + "]";
    }

    void writeList(const std::vector<NodeId>& nodes, std::string_view separator, Precedence needed) {
        for (const NodeId& node : nodes) {
            text_ += &node == nodes.data() ? "" : separator;
            write(node, needed);
        }
    }

    void writeBracketed(NodeId id) {
        text_ += '(';
        write(id, Precedence::Open);
        text_ += ')';
    }

    /// The value of a literal without a label.
    [[nodiscard]] std::optional<std::int64_t> literal(NodeId id) const {
        const auto* number = tree_.as<Number>(id);
        return number != nullptr && tree_[id].label.empty() ? std::optional(number->value) : std::nullopt;
    }

    void writeOperand(NodeId id, bool mayBeNegative = false) {
        if (const auto value = literal(id); value && (*value >= 0 || mayBeNegative)) {
            text_ += std::to_string(*value);
        } else {
            writeBracketed(id);
        }
    }

    void writeForm(const Number& number) { text_ += std::to_string(number.value); }

    void writeForm(const Name& name) { text_ += tree_.slotNames[name.slot]; }

    void writeForm(const OpenName& open) {
        const bool isPlain = isName(open.name) && std::ranges::count(tree_.slotNames, open.name) == 0;
        text_ += isPlain ? open.name : "@{" + open.name + "}";
    }

    void writeForm(const Unary& unary) {
        if (unary.kind == Unary::Kind::Abs) {
            text_ += "abs";
            writeBracketed(unary.operand);
        } else {
            text_ += unary.kind == Unary::Kind::Not ? "not " : "-";
            write(unary.operand, unary.kind == Unary::Kind::Not ? Precedence::Not : Precedence::Atom);
        }
    }

    void writeForm(const Chain& chain) {
        if (chain.steps.empty()) {
            writeBracketed(chain.first);
            return;
        }
        const std::string_view function = functionOf(chain);
        const Precedence operands = operandPrecedence(chain);
        text_ += function.empty() ? "" : std::string(function) + "(";
        write(chain.first, operands == Precedence::Comparison ? Precedence::Sum : operands);
        for (const Chain::Step& step : chain.steps) {
            // Without spaces `d6 != 3` would explode, `d6! > 3` gain a condition and `d % 2` be dice.
            const bool spaced = step.op == Operator::NotEqual || (operands == Precedence::Comparison && endsBare()) ||
                                (step.op == Operator::Remainder && text_.back() == 'd');
            text_ += spaced ? " " : "";
            text_ += symbolOf(step.op);
            text_ += spaced || operands == Precedence::Open ? " " : "";
            write(step.operand, operands == Precedence::Open ? operands : tighter(operands));
        }
        text_ += function.empty() ? "" : ")";
    }

    void writeForm(const Logic& logic) {
        const bool isOr = logic.kind == Logic::Kind::Or;
        writeList(logic.operands, isOr ? " or " : " and ", isOr ? Precedence::And : Precedence::Not);
    }

    void writeForm(const If& choice) {
        text_ += "if ";
        write(choice.condition, Precedence::Open);
        text_ += " then ";
        write(choice.then, Precedence::Open);
        text_ += " else ";
        write(choice.otherwise, Precedence::Open);
    }

    void writeForm(const Let& let) {
        for (const Let::Binding& binding : let.bindings) {
            text_ += (&binding == let.bindings.data() ? "let " : ", ") + tree_.slotNames[binding.slot] + " = ";
            write(binding.value, Precedence::Open);
        }
        text_ += " in ";
        write(let.body, Precedence::Open);
    }

    void writeForm(const Matches& matches) {
        text_ += "matches(";
        writeList(literal(matches.rank) == 1 ? std::vector{matches.pool} : std::vector{matches.pool, matches.rank},
                  ", ", Precedence::Open);
        text_ += ')';
    }

    void writeForm(const Pool& pool) {
        const std::size_t start = text_.size();
        std::visit([this](const auto& source) { writeSource(source); }, pool.source);
        if (std::string_view(text_).substr(start) == "df" && (!pool.marks.empty() || pool.order != Order::AsRolled)) {
            text_.insert(start, "1"); // `dfsort` would be a name
        }
        for (const Modifier& modifier : pool.modifiers) {
            std::visit([this](const auto& kind) { writeModifier(kind); }, modifier);
        }
        for (const Mark& mark : pool.marks) {
            writeCondition(mark.kind == Mark::Kind::Critical ? "crit" : "fumble", mark.condition);
        }
        text_ += std::array{"", "sort", "sort(down)"}.at(static_cast<std::size_t>(pool.order));
        if (pool.successes && pool.successes->success.relation == Operator::SameParity) {
            text_ += literal(pool.successes->success.operand) == 0 ? "cs=even" : "cs=odd";
        } else if (pool.successes) {
            writeCondition("cs", pool.successes->success);
            if (pool.successes->failure) {
                writeCondition("f", *pool.successes->failure);
            }
        }
    }

    void writeSource(const Dice& dice) {
        if (literal(dice.count) != 1) {
            writeOperand(dice.count);
        }
        if (const auto* numbered = std::get_if<NumberedFaces>(&dice.faces); numbered == nullptr) {
            text_ += print(std::get<CustomFaces>(dice.faces));
        } else if (numbered->percent) {
            text_ += "d%";
        } else {
            text_ += 'd';
            writeOperand(numbered->size);
        }
    }

    void writeSource(const Totals& totals) {
        if (totals.members.size() == 1) {
            writeBracketed(totals.members.front());
            totalEnd_ = text_.size();
        } else {
            text_ += '{';
            writeList(totals.members, ", ", Precedence::Open);
            text_ += '}';
        }
    }

    void writeSource(const Repeat& repeat) {
        text_ += "repeat(";
        writeList({repeat.count, repeat.body}, ", ", Precedence::Open);
        text_ += ')';
    }

    void writeSource(const Merge& merge) {
        text_ += '{';
        writeList(merge.terms, "+", Precedence::Atom);
        text_ += '}';
    }

    void writeSource(const NamedPool& named) {
        const std::string& name = tree_.slotNames[named.slot];
        text_ += named.braced ? "{" + name + "}" : name;
    }

    void writeModifier(const Select& select) {
        using enum Select::Kind;
        const char drop = text_.size() == totalEnd_ ? 'p' : 'd'; // after `)`, a `d` starts dice
        text_ += select.drops() ? drop : 'k';
        text_ += select.kind == KeepHighest || select.kind == DropHighest ? 'h' : 'l';
        writeOperand(select.count);
    }

    void writeModifier(const Explode& explode) {
        if (explode.kind != Explode::Kind::Add) {
            writeCondition(explode.kind == Explode::Kind::Compound ? "!!" : "!p", explode.condition);
        } else if (endsBare() && explode.condition.relation == Operator::Equal &&
                   explode.condition.operand != highestFace) {
            text_ += '!'; // `r!=-1` would be a reroll with a condition
            writeOperand(explode.condition.operand);
        } else {
            writeCondition("!", explode.condition);
        }
    }

    void writeModifier(const Reroll& reroll) {
        for (const Condition& condition : reroll.conditions) {
            if (endsBare() && text_.back() == 'r') {
                text_ += 'r'; // a bare `r` and `r2` would run together as `rr2`
            }
            writeCondition(reroll.once ? "ro" : "r", condition);
        }
    }

    void writeModifier(const Clamp& clamp) {
        text_ += clamp.kind == Clamp::Kind::AtLeast ? "min" : "max";
        writeOperand(clamp.bound, true);
    }

    void writeModifier(const Pick& pick) {
        if (endsBare() && text_.back() == 'r' && pick.action == Pick::Action::Reroll) {
            text_ += 'r'; // a bare `r` would take the next letter, as `rr`
        }
        std::string_view before = pickOpenings.at(static_cast<std::size_t>(pick.action));
        const auto writeItem = [&](bool isSet, const std::string& item) {
            text_ += isSet ? std::string(std::exchange(before, ", ")) + item : "";
        };
        for (const Condition& condition : pick.conditions) {
            writeCondition(std::exchange(before, ", "), condition);
        }
        writeItem(pick.highest > 0, "highest " + std::to_string(pick.highest));
        writeItem(pick.lowest > 0, "lowest " + std::to_string(pick.lowest));
        writeItem(pick.most.has_value(), "most " + std::to_string(pick.most.value_or(0)));
        writeItem(pick.again, "again");
        text_ += ')';
    }

    void writeCondition(std::string_view modifier, const Condition& condition) {
        text_ += modifier;
        if (condition.operand == lowestFace || condition.operand == highestFace) {
            bareEnd_ = text_.size();
            return;
        }
        if (condition.relation != Operator::Equal) {
            text_ += symbolOf(condition.relation);
        } else if (literal(condition.operand).value_or(0) < 0) {
            text_ += '=';
        }
        writeOperand(condition.operand, true);
    }

    /// Whether the text ends in a modifier that would take what follows as its condition.
    [[nodiscard]] bool endsBare() const { return text_.size() == bareEnd_; }

    const Tree& tree_;
    std::string text_;
    /// Where the text ended after the latest modifier without a condition, and after the latest bracketed total.
    std::size_t bareEnd_ = 0;
    std::size_t totalEnd_ = 0;
};

} // namespace

std::string_view symbolOf(Operator op) {
    // In the order of Operator, from Add to GreaterEqual.
    constexpr std::array symbols{"+", "-", "*",  "/",  "%", "/",  "/", "/", ",",
                                 ",", ",", "==", "!=", "<", "<=", ">", ">="};
    static_assert(symbols.size() == static_cast<std::size_t>(Operator::GreaterEqual) + 1);
    return symbols[static_cast<std::size_t>(op)];
}

std::string_view functionOf(const Chain& chain) {
    switch (chain.steps.empty() ? Operator::Add : chain.steps.back().op) {
    case Operator::Min:
        return "min";
    case Operator::Max:
        return "max";
    case Operator::Power:
        return "pow";
    case Operator::DivideDown:
        return "floor";
    case Operator::DivideUp:
        return "ceil";
    case Operator::DivideRound:
        return "round";
    default:
        return "";
    }
}

Precedence operandPrecedence(const Chain& chain) {
    const Operator op = chain.steps.empty() ? Operator::Min : chain.steps.back().op;
    if (op == Operator::Min || op == Operator::Max || op == Operator::Power) {
        return Precedence::Open;
    }
    if (op >= Operator::Equal) {
        return Precedence::Comparison;
    }
    return op == Operator::Add || op == Operator::Subtract ? Precedence::Sum : Precedence::Product;
}

Precedence precedenceOf(const Tree& tree, NodeId node) {
    using enum Precedence;
    return std::visit(
        Overloaded{[](const Number& number) { return number.value < 0 ? Sign : Atom; },
                   [](const Unary& unary) {
                       if (unary.kind == Unary::Kind::Abs) {
                           return Atom;
                       }
                       return unary.kind == Unary::Kind::Not ? Not : Sign;
                   },
                   [](const Chain& chain) {
                       return chain.steps.empty() || !functionOf(chain).empty() ? Atom : operandPrecedence(chain);
                   },
                   [](const Logic& logic) { return logic.kind == Logic::Kind::Or ? Or : And; },
                   [](const If&) { return Open; }, [](const Let&) { return Open; }, [](const auto&) { return Atom; }},
        tree[node].form);
}

std::string print(const Tree& tree, NodeId node, Precedence needed) {
    return Printer(tree).text(node, needed);
}

std::string printUnlabelled(const Tree& tree, NodeId node) {
    std::string text = print(tree, node);
    text.resize(text.size() - (tree[node].label.empty() ? 0 : tree[node].label.size() + 2));
    return text;
}

std::string print(const CustomFaces& faces) {
    if (faces.fate) {
        return "df";
    }
    std::string text = "d";
    for (const FaceRun& run : faces.runs) {
        text += (&run == faces.runs.data() ? "{" : ",") + std::to_string(run.low);
        text += run.high == run.low ? "" : ".." + std::to_string(run.high);
        text += run.weight == 1 ? "" : ":" + std::to_string(run.weight);
    }
    return text + "}";
}

} // namespace dice::detail::notation
