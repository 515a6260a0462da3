# Finds utf8proc as the target dice::utf8proc. Debian's has no CMake package, so this file is installed beside ours.

find_path(DiceUtf8proc_INCLUDE_DIR utf8proc.h)
find_library(DiceUtf8proc_LIBRARY utf8proc)
mark_as_advanced(DiceUtf8proc_INCLUDE_DIR DiceUtf8proc_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(DiceUtf8proc
    REQUIRED_VARS DiceUtf8proc_LIBRARY DiceUtf8proc_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "libzuul and dice::report need utf8proc (libutf8proc-dev on Debian and Ubuntu).")

if(DiceUtf8proc_FOUND AND NOT TARGET dice::utf8proc)
    add_library(dice::utf8proc INTERFACE IMPORTED)
    target_include_directories(dice::utf8proc INTERFACE ${DiceUtf8proc_INCLUDE_DIR})
    target_link_libraries(dice::utf8proc INTERFACE ${DiceUtf8proc_LIBRARY})
endif()
