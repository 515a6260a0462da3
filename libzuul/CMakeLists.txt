find_package(tomlplusplus REQUIRED)
find_package(fmt REQUIRED)
find_package(DiceUtf8proc REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
dice_add_library(zuul ${sources})
target_link_libraries(zuul PRIVATE dice::dice tomlplusplus::tomlplusplus fmt::fmt dice::utf8proc)

dice_embed(zuul embedded_worlds.hpp embeddedWorlds worlds/campus.toml worlds/cloak.toml worlds/lowwater.toml)
dice_embed(zuul embedded_data.hpp embeddedData data/english.toml data/starter.toml)

if(DICE_INSTALL)
    dice_install_library(zuul)
endif()
