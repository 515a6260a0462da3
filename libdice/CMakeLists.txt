list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(DiceGMP REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX /src/report/)
dice_add_library(dice ${sources})
target_link_libraries(dice PUBLIC dice::gmp)

if(DICE_INSTALL)
    dice_install_library(dice ${PROJECT_SOURCE_DIR}/cmake/FindDiceGMP.cmake)
endif()
