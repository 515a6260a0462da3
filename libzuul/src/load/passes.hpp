// The stages of loading, in the order in which loadModel() runs them. Everything is declared before any condition or
// text is read, so a file may use a name above its definition.
#pragma once

#include "load/fields.hpp"

namespace zuul::detail::load {

/// Each gives the tables of what it declared, by id.
std::vector<Fields> declareRooms(Loader& loader, const Fields& world);
std::vector<Fields> declareThings(Loader& loader, const Fields& world, const std::vector<Fields>& rooms);
/// Adds the counter `time_left`, if there is a time limit.
void declareTimeLimit(Loader& loader, const Fields& settings);

void loadMessages(Loader& loader, const Fields& world);
void loadVocabulary(Loader& loader, const Fields& world);
void loadRooms(Loader& loader, const std::vector<Fields>& rooms, Value capacity);
void loadThings(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things);

/// Shorthands whose rules run before the author's: the clock, and things that move by themselves.
void expandEarlyShorthands(Loader& loader, const std::vector<Fields>& things);
void loadRules(Loader& loader, const Fields& world);
void loadEndings(Loader& loader, const Fields& world);
/// Shorthands that the author's own rules and endings may stand in for.
void expandLateShorthands(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things);

/// These need a Model without mistakes.
void indexRules(Model& model);
void indexNames(Model& model);

/// Reads `when`, `do`, `say`, `once` and `id` into a rule whose trigger is set, and adds it to the Model.
/// `trigger` is that trigger in words, from which saves name a rule that has no id.
void addRule(Loader& loader, const Fields& fields, Rule rule, std::string trigger);

/// The stock messages and words: data/english.toml.
const Node& english();

} // namespace zuul::detail::load
