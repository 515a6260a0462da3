include(CMakeFindDependencyMacro)
find_dependency(dice HINTS "${CMAKE_CURRENT_LIST_DIR}/../dice")
find_dependency(tomlplusplus)
find_dependency(fmt)
find_dependency(Threads)
if(NOT TARGET dice::utf8proc) # the package `dice` has looked for it
    set(zuul_FOUND FALSE)
    set(zuul_NOT_FOUND_MESSAGE "libzuul needs utf8proc (libutf8proc-dev on Debian and Ubuntu).")
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/zuulTargets.cmake")
