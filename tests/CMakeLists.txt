# Each folder under dice/, zuul/ and apps/ is one test program; each file in bench/ and fuzz/ is one tool.

find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
find_package(DiceUtf8proc REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/process_posix.cpp)
dice_target_defaults(test_support)
target_include_directories(test_support PUBLIC . ../libdice/src ../libzuul/src)
target_compile_definitions(test_support
    PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PRIVATE BIN_DIR="${PROJECT_BINARY_DIR}/bin")
target_link_libraries(test_support PUBLIC dice::dice dice::utf8proc fmt::fmt nlohmann_json::nlohmann_json)
if(DICE_SANITIZE)
    target_compile_definitions(test_support PUBLIC TEST_SANITIZED)
endif()

function(dice_add_tool name)
    add_executable(${name} ${ARGN})
    dice_target_defaults(${name})
    target_link_libraries(${name} PRIVATE test_support)
    if(name MATCHES "zuul|^(check|games|import|play|command|rule|save|world)_") # the others need not wait for it to build
        target_link_libraries(${name} PRIVATE zuul::zuul)
    endif()
endfunction()

# dice_add_tests(dice/odds FILE...) makes the program test_dice_odds.
function(dice_add_tests folder)
    string(REPLACE / _ name test_${folder})
    list(TRANSFORM ARGN PREPEND ${folder}/)
    dice_add_tool(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>) # more would cost longer than the tests take
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
    if(folder MATCHES ^apps/)
        add_dependencies(${name} programs)
    endif()
endfunction()

dice_add_tests(apps/dicebag dicebag_test.cpp shell_words_test.cpp)
dice_add_tests(apps/docs examples_test.cpp flags_test.cpp)
dice_add_tests(apps/range menu_test.cpp range_command_test.cpp)
dice_add_tests(apps/stats design_test.cpp formats_test.cpp plot_test.cpp run_test.cpp svg_test.cpp text_test.cpp)
dice_add_tests(apps/zuul program_test.cpp)
dice_add_tests(dice/allocation warm_roll_test.cpp)
dice_add_tests(dice/design curve_test.cpp design_test.cpp term_test.cpp twin_test.cpp)
dice_add_tests(dice/notation building_test.cpp dialects_test.cpp limits_test.cpp mends_test.cpp parse_test.cpp
    pinned_test.cpp roll_test.cpp)
dice_add_tests(dice/odds drops_test.cpp limits_test.cpp methods_test.cpp names_test.cpp operations_test.cpp
    queries_test.cpp twin_test.cpp)
dice_add_tests(dice/program joint_test.cpp language_test.cpp lazy_test.cpp mistakes_test.cpp pools_test.cpp
    repeat_test.cpp twin_test.cpp)
dice_add_tests(dice/report outputs_test.cpp report_test.cpp)
dice_add_tests(dice/roll die_test.cpp fairness_test.cpp portable_test.cpp rng_test.cpp table_test.cpp)
dice_add_tests(dice/solver even_roll_test.cpp find_rolls_test.cpp input_test.cpp range_test.cpp)
dice_add_tests(zuul/check commands_test.cpp hints_test.cpp host_test.cpp large_test.cpp limits_test.cpp map_test.cpp
    planner_test.cpp random_world.cpp report_test.cpp stranding_test.cpp twin.cpp twin_test.cpp typed_twin_test.cpp)
dice_add_tests(zuul/import import_test.cpp twin_test.cpp words_test.cpp)
dice_add_tests(zuul/play parser_limits_test.cpp parser_test.cpp recorded_test.cpp rules_test.cpp saves_test.cpp
    steps_test.cpp stock_verbs_test.cpp)
dice_add_tests(zuul/world building_test.cpp loading_test.cpp mistakes_test.cpp word_map_test.cpp)
target_link_libraries(test_dice_report PRIVATE dice::report)

# Those with tests named *Threads*, which also run under TSan.
add_custom_target(thread_tests DEPENDS test_dice_notation test_dice_odds test_dice_program test_dice_roll
    test_zuul_check test_zuul_play)

if(DICE_BUILD_BENCHMARKS)
    find_package(benchmark REQUIRED)
    foreach(name chat_bench check_bench design_bench games_bench odds_bench play_bench range_bench roll_bench)
        dice_add_tool(${name} EXCLUDE_FROM_ALL bench/${name}.cpp)
        set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
        target_link_libraries(${name} PRIVATE benchmark::benchmark)
    endforeach()
endif()

# The fuzzers link only under ASan. They are declared in every build, so that the linter has their commands.
add_custom_target(fuzzers)
foreach(corpus check command curve dialect import notation odds program range rule save world)
    set(name ${corpus}_fuzz)
    dice_add_tool(${name} EXCLUDE_FROM_ALL fuzz/${name}.cpp)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    if(DICE_SANITIZE MATCHES address)
        set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL OFF)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers ${name})
        file(GLOB seeds fuzz/corpus/${corpus}/*)
        list(JOIN seeds , seeds)
        add_test(NAME Fuzz.${corpus} COMMAND ${name} -seed=1 -runs=3000 -max_total_time=15 -seed_inputs=${seeds})
    endif()
endforeach()
target_sources(check_fuzz PRIVATE zuul/check/random_world.cpp)

# Never built: the package tests build these as a user would. The linter needs their commands too.
add_library(user_programs OBJECT EXCLUDE_FROM_ALL ../examples/chat_roller.cpp ../examples/embedded_game.cpp
    ../examples/fight.cpp ../examples/numbered_choices.cpp ../examples/odds_question.cpp platforms/seeded_dice.cpp
    package/user/chart.cpp package/user/plugin.cpp package/user/plugin_host.cpp
    package/user/whole_dice_api.cpp package/user/whole_dice_api_1_1.cpp package/user/whole_zuul_api.cpp)
dice_target_defaults(user_programs)
set_target_properties(user_programs PROPERTIES UNITY_BUILD OFF)
target_link_libraries(user_programs PRIVATE dice::dice zuul::zuul)

if(NOT DICE_SANITIZE)
    string(JOIN " " compile ${CMAKE_CXX_COMPILER} -std=c++20 -Wall -Werror example.cpp -o example
        "-I'${PROJECT_SOURCE_DIR}/libdice/include'" "-I'${PROJECT_SOURCE_DIR}/libzuul/include'"
        "'$<TARGET_FILE:zuul>'" "'$<TARGET_FILE:dice_report>'" "'$<TARGET_FILE:dice>'"
        -ltomlplusplus -lfmt -lutf8proc -lgmpxx -lgmp)
    target_compile_definitions(test_apps_docs PRIVATE COMPILE_EXAMPLE="${compile}")
    if(DICE_INSTALL)
        add_subdirectory(package)
    endif()
endif()
