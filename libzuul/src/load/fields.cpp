#include "load/fields.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

namespace zuul::detail::load {
namespace {

std::string_view describeKind(Node::Kind kind) {
    constexpr std::array<std::string_view, 7> words{
        "a table", "a list", "text in quotes", "a whole number", "true or false", "a decimal number", "a date"};
    return words[static_cast<std::size_t>(kind)];
}

bool isShowable(std::string_view text) {
    bool showable = true;
    support::forEachCharacter(text, [&](support::Decoded character) {
        const bool isLayout = character.code == U'\n' || character.code == U'\t';
        showable = showable && character.valid && (isLayout || !support::isControl(character.code));
    });
    return showable;
}

} // namespace

bool expect(Loader& loader, const Node& node, Node::Kind kind) {
    if (node.kind == kind) {
        return true;
    }
    std::string advice;
    if (node.kind == Node::Kind::String && (kind == Node::Kind::Integer || kind == Node::Kind::Boolean)) {
        advice = "; leave out the quotes";
    } else if (node.kind == Node::Kind::Table && kind == Node::Kind::List) {
        advice = "; head each with double brackets, as in [[rules]]";
    } else if (node.kind == Node::Kind::List && kind == Node::Kind::Table) {
        advice = "; head it with single brackets and an id, as in [rooms.hall]";
    }
    loader.report(node.line, fmt::format("{} must be {}, not {}{}", quote(node.key), describeKind(kind),
                                         describeKind(node.kind), advice));
    return false;
}

std::string readString(Loader& loader, const Node& node) {
    if (expect(loader, node, Node::Kind::String) && !isShowable(node.text)) {
        loader.report(node.line,
                      fmt::format("{} holds a control character or is not UTF-8; keep to plain text", quote(node.key)));
    }
    return node.text;
}

std::vector<const Node*> readStrings(Loader& loader, const Node& node) {
    std::vector<const Node*> strings;
    for (const Node& item : node.items()) {
        if (expect(loader, item, Node::Kind::String)) {
            strings.push_back(&item);
        }
    }
    return strings;
}

std::vector<std::string> readPhrases(Loader& loader, const Node& node) {
    std::vector<std::string> phrases;
    for (const Node* item : readStrings(loader, node)) {
        if (splitWords(item->text).empty()) {
            loader.report(item->line, fmt::format("a player cannot type {}; use letters or digits", quote(item->text)));
        } else {
            phrases.push_back(readString(loader, *item));
        }
    }
    return phrases;
}

Text readText(Loader& loader, const Node& node) {
    return parseText(loader, readString(loader, node), node.line);
}

Fields::Fields(Loader& loader, const Node& node, std::string_view what, std::span<const std::string_view> known)
    : loader_(&loader), node_(&node), what_(what) {
    if (!expect(loader, node, Node::Kind::Table)) {
        return;
    }
    for (const Node& child : node.children) {
        if (!world::contains(known, child.key)) {
            const std::string advice =
                loader.suggest(child.key, {known.begin(), known.end()}, "its keys are " + support::join(known, ", "));
            loader.report(child.line, fmt::format("{} has no key {}{}", what, quote(child.key), advice));
            suggestions_ += advice.ends_with('?') ? advice : "";
        }
    }
}

int Fields::lineOf(std::string_view key) const {
    return has(key) ? find(key)->line : line();
}

void Fields::require(std::initializer_list<std::string_view> keys, std::string_view example) const {
    const auto isAccountedFor = [&](std::string_view key) {
        return has(key) || suggestions_.find(quote(key)) != std::string::npos;
    };
    if (node_->kind == Node::Kind::Table && std::ranges::none_of(keys, isAccountedFor)) {
        const bool isNamed = !node_->key.empty() && what_ != "a rule" && what_ != "an ending";
        loader_->report(line(), fmt::format("{} needs `{}`; add a line such as {}",
                                            isNamed ? quote(node_->key) : std::string(what_),
                                            support::join(keys, "`, `", "` or `"), example));
    }
}

void Fields::allowOnly(std::string_view key, bool allowed, std::string_view advice) const {
    if (!allowed && has(key) && suggestions_.empty()) {
        loader_->report(lineOf(key), fmt::format("`{}` has no meaning here; {}", key, advice));
    }
}

const Node* Fields::find(std::string_view key, Node::Kind kind) const {
    const Node* node = find(key);
    return node != nullptr && expect(*loader_, *node, kind) ? node : nullptr;
}

std::string Fields::string(std::string_view key) const {
    return has(key) ? readString(*loader_, *find(key)) : std::string();
}

bool Fields::boolean(std::string_view key, bool otherwise) const {
    const Node* node = find(key, Node::Kind::Boolean);
    return node != nullptr ? node->number != 0 : otherwise;
}

Value Fields::integer(std::string_view key, Value otherwise, Value least) const {
    const Node* node = find(key, Node::Kind::Integer);
    if (node == nullptr) {
        return otherwise;
    }
    if (node->number < least || node->number > largestNumber) {
        loader_->report(node->line, fmt::format("`{}` of {} is {}; make it from {} to {}", key, quote(node_->key),
                                                node->number, least, largestNumber));
        return otherwise;
    }
    return static_cast<Value>(node->number);
}

Text Fields::text(std::string_view key) const {
    return has(key) ? readText(*loader_, *find(key)) : Text{};
}

Condition Fields::condition(std::string_view key, Allowed allowed, Condition otherwise) const {
    if (const Node* node = find(key); node != nullptr && node->kind == Node::Kind::Boolean) {
        return node->number != 0 ? Condition{} : Condition::never();
    }
    const Node* node = find(key, Node::Kind::String);
    return node == nullptr ? std::move(otherwise) : parseCondition(*loader_, node->text, node->line, allowed);
}

std::uint32_t Fields::id(std::string_view key, Name::Kind kind) const {
    const Node* node = find(key, Node::Kind::String);
    return node == nullptr ? none : loader_->resolve(node->text, kind, node->line);
}

std::vector<std::uint32_t> Fields::ids(std::string_view key, Name::Kind kind) const {
    if (const Node* node = find(key); node != nullptr && node->kind == Node::Kind::List && node->children.empty()) {
        loader_->report(node->line, fmt::format("`{}` is empty; name at least one {}", key, nameOf(kind)));
    }
    std::vector<std::uint32_t> ids;
    for (const Node* item : strings(key)) {
        if (const std::uint32_t id = loader_->resolve(item->text, kind, item->line); id != none) {
            ids.push_back(id);
        }
    }
    return ids;
}

std::vector<const Node*> Fields::strings(std::string_view key) const {
    return has(key) ? readStrings(*loader_, *find(key)) : std::vector<const Node*>{};
}

std::vector<std::string> Fields::phrases(std::string_view key) const {
    return has(key) ? readPhrases(*loader_, *find(key)) : std::vector<std::string>{};
}

std::span<const Node> Fields::children(std::string_view key, Node::Kind kind) const {
    const Node* node = find(key, kind);
    return node != nullptr ? std::span(node->children) : std::span<const Node>();
}

} // namespace zuul::detail::load
