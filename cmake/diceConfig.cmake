# Gives dice::dice, and dice::report if it was installed and its dependencies are found.

set(dice_saved_module_path "${CMAKE_MODULE_PATH}")
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(DiceGMP QUIET)
find_package(DiceUtf8proc QUIET)
find_package(fmt QUIET)
set(CMAKE_MODULE_PATH "${dice_saved_module_path}")
unset(dice_saved_module_path)

if(NOT DiceGMP_FOUND)
    set(dice_FOUND FALSE)
    set(dice_NOT_FOUND_MESSAGE "libdice needs GMP with its C++ classes (libgmp-dev on Debian and Ubuntu).")
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/diceTargets.cmake")
if(fmt_FOUND AND DiceUtf8proc_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/dice_reportTargets.cmake" OPTIONAL)
endif()
if(dice_FIND_REQUIRED_report AND NOT TARGET dice::report)
    set(dice_FOUND FALSE)
    set(dice_NOT_FOUND_MESSAGE
        "dice::report needs fmt and utf8proc (libfmt-dev and libutf8proc-dev), and an install with DICE_BUILD_REPORT.")
endif()
