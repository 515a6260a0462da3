// Reads typed values from a document. A value of the wrong kind is reported to the Loader and read as empty.
#pragma once

#include "load/script.hpp"

namespace zuul::detail::load {

bool expect(Loader& loader, const Node& node, Node::Kind kind);
std::string readString(Loader& loader, const Node& node);
/// The strings of a list. A lone string is a list of one.
std::vector<const Node*> readStrings(Loader& loader, const Node& node);
/// As readStrings(), and reports any string that has no word that a player could type.
std::vector<std::string> readPhrases(Loader& loader, const Node& node);
Text readText(Loader& loader, const Node& node);

/// Reads the values of one TOML table. A getter returns `otherwise`, or an empty value, if its key is missing.
class Fields {
public:
    /// Reports each key that is not among `known`. `what` names the table in messages: "a room".
    Fields(Loader& loader, const Node& node, std::string_view what, std::span<const std::string_view> known);

    [[nodiscard]] int line() const { return node_->line; }
    /// The key's line, or the table's if it is missing.
    [[nodiscard]] int lineOf(std::string_view key) const;
    [[nodiscard]] const Node* find(std::string_view key) const { return node_->find(key); }
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    /// Reports an error if none of the keys is present, unless one was already suggested for a misspelt key.
    void require(std::initializer_list<std::string_view> keys, std::string_view example) const;
    /// Reports an error, with `advice`, if the key is present although `allowed` is false.
    void allowOnly(std::string_view key, bool allowed, std::string_view advice) const;

    [[nodiscard]] std::string string(std::string_view key) const;
    [[nodiscard]] bool boolean(std::string_view key, bool otherwise = false) const;
    [[nodiscard]] Value integer(std::string_view key, Value otherwise, Value least = 0) const;
    [[nodiscard]] Text text(std::string_view key) const;
    /// A condition in a string, or `true` or `false`.
    [[nodiscard]] Condition condition(std::string_view key, Allowed allowed, Condition otherwise = {}) const;
    /// Resolves the name that the key holds. Returns `none` if the key is missing or the name unknown.
    [[nodiscard]] std::uint32_t id(std::string_view key, Name::Kind kind) const;
    [[nodiscard]] std::vector<std::uint32_t> ids(std::string_view key, Name::Kind kind) const;
    [[nodiscard]] std::vector<const Node*> strings(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> phrases(std::string_view key) const;
    /// The members of a table or the items of a list.
    [[nodiscard]] std::span<const Node> children(std::string_view key, Node::Kind kind = Node::Kind::Table) const;

private:
    /// The value of the key, or null if it is missing or (after reporting that) of another kind.
    [[nodiscard]] const Node* find(std::string_view key, Node::Kind kind) const;

    Loader* loader_;
    const Node* node_;
    std::string_view what_;
    std::string suggestions_; ///< Every "did you mean" given for this table's unknown keys.
};

} // namespace zuul::detail::load
