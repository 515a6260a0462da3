// The passes of loading, in the order in which loadModel() runs them. Everything is declared before any condition or
// text is read, so a file may use a name above its definition.
#pragma once

#include "load/fields.hpp"

namespace zuul::detail::load {

/// The keys of a table under [verbs].
inline constexpr auto verbKeys = std::to_array<std::string_view>({"words", "otherwise", "secret"});

/// These two declare the names, and return the TOML table of each room or thing, indexed by its id.
std::vector<Fields> declareRooms(Loader& loader, const Fields& world);
std::vector<Fields> declareThings(Loader& loader, const Fields& world, const std::vector<Fields>& rooms);
/// Adds the counter `time_left`, if there is a time limit.
void declareTimeLimit(Loader& loader, const Fields& settings);

void loadMessages(Loader& loader, const Fields& world);
void loadVocabulary(Loader& loader, const Fields& world);
/// Two parts of loadVocabulary(): the verbs and nouns of a two-word world, and the stock messages that quote commands.
void loadTwoWordVocabulary(Loader& loader, const Fields& world);
void fitMessagesToCommands(Loader& loader, const Fields& world);
void loadRooms(Loader& loader, const std::vector<Fields>& rooms, Value capacity);
void loadThings(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things);

/// Generates the rules that run before the author's: the time limit's countdown, and things that move by themselves.
void expandEarlyShorthands(Loader& loader, const std::vector<Fields>& things);
void loadRules(Loader& loader, const Fields& world);
/// Lets the player type the stock verbs that rules have named. It runs after the last rule is read, so that the order
/// of the rules cannot change what their words mean.
void claimPromotedVerbs(Loader& loader);
void loadEndings(Loader& loader, const Fields& world);
/// Generates the rules that the author's own can override: replies, trades, transporters and the time limit's ending.
void expandLateShorthands(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things);

/// These two build the indexes that play and parsing use. They need a Model without errors.
void indexRules(Model& model);
void indexNames(Model& model);
/// Fills in Model::messages. It too needs a world without errors.
void compileMessages(Loader& loader);

/// Completes a rule from the keys `when`, `do`, `say`, `once` and `id`, and adds it to the Model. `trigger` is the
/// rule's trigger as text; it goes into the name by which saves know a rule that has no `id`.
void addRule(Loader& loader, const Fields& fields, Rule rule, std::string trigger);

/// `name` must be one of world::placeholders.
Text::Piece placeholderPiece(std::string_view name);

/// The stock messages and words: data/english.toml.
const Node& english();
/// English words that are never taken for typos: data/common_words.txt.
std::string_view commonWords();

} // namespace zuul::detail::load
