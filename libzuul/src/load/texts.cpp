// Parses a text template. `{if ...}`, `{else}` and `{end}` become jumps, so a Text is flat however deeply they nest.
#include "load/passes.hpp"
#include "load/script.hpp"

#include "support/strings.hpp"

#include <utility>

namespace zuul::detail::load {
namespace {

using PieceKind = Text::Piece::Kind;

class TextParser {
public:
    TextParser(Loader& loader, int line) : loader_(&loader), line_(line) {}

    Text parse(std::string_view rest) {
        std::string literal;
        while (!rest.empty()) {
            const std::size_t brace = std::min(rest.find_first_of("{}"), rest.size());
            literal += rest.substr(0, brace);
            rest.remove_prefix(brace);
            if (rest.starts_with("{{") || rest.starts_with('}')) {
                literal += rest.front();
                rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
            } else if (const std::size_t close = rest.find('}'); close != std::string_view::npos) {
                addLiteral(literal);
                addDirective(support::trim(rest.substr(1, close - 1)));
                rest.remove_prefix(close + 1);
            } else if (!rest.empty()) {
                loader_->report(line_, "a `{` is never closed; add `}`, or write `{{` to show a brace");
                break;
            }
        }
        addLiteral(literal);
        if (!branches_.empty()) {
            loader_->report(line_, "an `{if ...}` is never ended; add `{end}`");
        }
        return std::move(text_);
    }

private:
    /// An `{if}` that has not met its `{end}`.
    struct Branch {
        std::uint32_t test = none;             ///< The jump over the current arm; `none` after `{else}`.
        std::vector<std::uint32_t> toEnd = {}; ///< The jumps that end the arms before it.
    };

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(text_.pieces.size()); }

    std::uint32_t add(Text::Piece piece) {
        text_.pieces.push_back(std::move(piece));
        return size() - 1;
    }

    void addLiteral(std::string& literal) {
        if (!literal.empty()) {
            add({.literal = std::exchange(literal, {})});
        }
    }

    std::uint32_t addTest(std::string_view condition) {
        return add({.kind = PieceKind::JumpUnless,
                    .condition = parseCondition(*loader_, condition, line_, Allowed::Perception)});
    }

    void addDirective(std::string_view words) {
        if (words.starts_with("if ")) {
            branches_.push_back({addTest(words.substr(3))});
        } else if (words == "else" || words.starts_with("else if ")) {
            addArm(words.substr(4));
        } else if (words == "end") {
            endBranch();
        } else {
            addValue(words);
        }
    }

    void addArm(std::string_view rest) {
        if (branches_.empty() || branches_.back().test == none) {
            loader_->report(line_, "this `{else}` belongs to no `{if ...}`; add one, or remove it");
            return;
        }
        Branch& branch = branches_.back();
        branch.toEnd.push_back(add({.kind = PieceKind::Jump}));
        text_.pieces[branch.test].target = size();
        branch.test = rest.empty() ? none : addTest(rest.substr(4));
    }

    void endBranch() {
        if (branches_.empty()) {
            loader_->report(line_, "this `{end}` belongs to no `{if ...}`; add one, or remove it");
            return;
        }
        branches_.back().toEnd.push_back(branches_.back().test);
        for (const std::uint32_t jump : branches_.back().toEnd) {
            if (jump != none) {
                text_.pieces[jump].target = size();
            }
        }
        branches_.pop_back();
    }

    void addAmount(std::string_view words) {
        try {
            Tokens tokens(words);
            add({.kind = PieceKind::Amount,
                 .target = loader_->addAmount(parseAmount(*loader_, tokens, line_, Allowed::Perception))});
            tokens.expectEnd("`}`");
        } catch (const ScriptError& mistake) {
            loader_->report(line_, mistake.message);
        }
    }

    void addValue(std::string_view name) {
        if (const Name* known = loader_->find(name); known != nullptr && known->kind == Name::Kind::Counter) {
            add({.kind = PieceKind::Counter, .target = known->id});
        } else if (name == "score" || name == "max_score" || name == "turns") {
            add(placeholderPiece(name));
        } else if (name.find_first_of("(+*/") != std::string_view::npos || name.find(" -") != std::string_view::npos) {
            addAmount(name);
        } else {
            const std::string_view fallback = "braces hold a counter, `score`, `max_score`, `turns`, `if ...`, `else` "
                                              "or `end`, and `{{` shows a brace";
            loader_->report(line_, fmt::format("nothing called {} can be shown{}", quote(name),
                                               loader_->suggestName(name, {Name::Kind::Counter}, fallback)));
        }
    }

    Loader* loader_;
    int line_;
    Text text_;
    std::vector<Branch> branches_;
};

} // namespace

Text::Piece placeholderPiece(std::string_view name) {
    const auto index = std::ranges::find(world::placeholders, name) - world::placeholders.begin();
    return {.kind = PieceKind::Placeholder, .target = static_cast<std::uint32_t>(index)};
}

Text parseText(Loader& loader, std::string_view text, int line) {
    // The line end before a closing """ is not meant as a blank line.
    return TextParser(loader, line).parse(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)));
}

} // namespace zuul::detail::load
