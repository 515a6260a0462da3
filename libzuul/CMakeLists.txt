find_package(tomlplusplus REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(DiceUtf8proc REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

set(sources "") # a parent project may have its own
dice_list_files(sources src/check driver.cpp hint_ladder.cpp hints.cpp)
dice_list_files(sources src/check/analysis dominance.cpp h2_mutexes.cpp reversibility.cpp undo_search.cpp zones.cpp)
dice_list_files(sources src/check/planner dive.cpp fatal_move.cpp guide.cpp luck.cpp planner.cpp simulator.cpp)
dice_list_files(sources src/check/relaxed built_in_verbs.cpp conditions.cpp conjuncts.cpp explorer.cpp graph.cpp
    hazards.cpp writes.cpp)
dice_list_files(sources src/check/report coverage.cpp diagnostics.cpp each_opening.cpp planned_check.cpp replay.cpp)
dice_list_files(sources src/check/search breadth_first.cpp dead_ends.cpp ff_heuristic.cpp greedy_search.cpp
    plan_improvement.cpp prover.cpp state_space.cpp)
dice_list_files(sources src/check/symbolic encoding.cpp mdd.cpp reachability.cpp saturation.cpp variable_order.cpp)
dice_list_files(sources src/check/task chance_outcomes.cpp facts.cpp ground_actions.cpp grounding.cpp idle_things.cpp
    openings.cpp relevance.cpp stand_in.cpp trail.cpp value_groups.cpp)
dice_list_files(sources src/import counters.cpp decode.cpp dictionary.cpp flags.cpp game_file.cpp import.cpp names.cpp
    steps.cpp write_rules.cpp write_words.cpp)
dice_list_files(sources src/load amounts.cpp conditions.cpp document.cpp effects.cpp fields.cpp load.cpp loader.cpp
    messages.cpp name_index.cpp patterns.cpp plan.cpp quoted_commands.cpp rooms.cpp rules.cpp shorthands.cpp steps.cpp
    texts.cpp things.cpp tokens.cpp toml_guard.cpp two_word_vocabulary.cpp vocabulary.cpp)
dice_list_files(sources src/map map.cpp passages.cpp)
dice_list_files(sources src/parse commands.cpp exits.cpp known_words.cpp noun_resolver.cpp nouns.cpp objects.cpp
    parser.cpp stock_commands.cpp two_words.cpp typos.cpp unparse.cpp verb_phrases.cpp)
dice_list_files(sources src/play actions.cpp built_in_verbs.cpp effects.cpp narrator.cpp pathfinding.cpp prose.cpp
    step.cpp)
dice_list_files(sources src/session choices.cpp game.cpp history.cpp meta.cpp save_format.cpp save_migration.cpp
    save_store.cpp session.cpp turns.cpp view.cpp)
dice_list_files(sources src/world arithmetic.cpp error.cpp files_posix.cpp queries.cpp room.cpp state.cpp words.cpp)
dice_add_library(zuul STATIC ${sources})
dice_precompile(zuul <fmt/format.h> src/play/step.hpp src/check/task/task.hpp)
# A whole folder in one unit uses up GCC's default budget for inlining, which makes a turn a tenth slower.
target_compile_options(zuul PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
add_library(zuul::zuul ALIAS zuul)
target_link_libraries(zuul PRIVATE dice::dice tomlplusplus::tomlplusplus fmt::fmt dice::utf8proc Threads::Threads)

dice_embed(zuul embedded_worlds.hpp embeddedWorlds worlds/campus.toml worlds/cloak.toml worlds/lowwater.toml)
dice_embed(zuul embedded_data.hpp embeddedData data/common_words.txt data/english.toml data/starter.toml)

if(DICE_INSTALL)
    dice_install_library(zuul zuul)
    dice_install_package(zuul)
endif()
