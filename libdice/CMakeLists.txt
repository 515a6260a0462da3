find_package(DiceGMP REQUIRED)

set(rolling_sources "") # a parent project may have its own
set(sources "")
set(report_sources "")
dice_list_files(rolling_sources src)
dice_list_files(rolling_sources src/notation)
dice_list_files(rolling_sources src/roll)
dice_list_files(rolling_sources src/roller)
dice_list_files(sources src/eval)
dice_list_files(sources src/fit)
dice_list_files(sources src/input)
dice_list_files(sources src/pmf)
dice_list_files(sources src/pool)
dice_list_files(sources src/range)
dice_list_files(report_sources src/report)

# The part that rolls dice is a target of its own, so that dicebag can be built without waiting for the rest.
dice_add_library(dice_rolling OBJECT ${rolling_sources})
dice_precompile(dice_rolling include/dice/expression.hpp src/notation/tree.hpp)

dice_add_library(dice STATIC ${sources} $<TARGET_OBJECTS:dice_rolling>)
dice_precompile(dice <gmpxx.h> include/dice/design.hpp src/pool/pool_spec.hpp)
add_library(dice::dice ALIAS dice)
target_link_libraries(dice PUBLIC dice::gmp)
if(DICE_INSTALL)
    dice_install_package(dice FindDiceGMP.cmake FindDiceUtf8proc.cmake)
endif()

if(DICE_BUILD_REPORT)
    find_package(fmt REQUIRED)
    find_package(nlohmann_json REQUIRED)
    find_package(DiceUtf8proc REQUIRED)
    dice_add_library(dice_report STATIC ${report_sources})
    add_library(dice::report ALIAS dice_report)
    set_target_properties(dice_report PROPERTIES EXPORT_NAME report)
    target_link_libraries(dice_report
        PUBLIC dice::dice
        PRIVATE fmt::fmt dice::utf8proc $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
    if(DICE_INSTALL)
        dice_install_library(dice_report dice)
    endif()
endif()
