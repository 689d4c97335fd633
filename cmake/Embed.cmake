# irlog_embed(TARGET NAME FILE...) compiles files into TARGET as
#   std::vector<irlog::EmbeddedFile> irlog::NAME();
# At build time this same file runs as a script, and writes that function.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  # Adds the source file of NAME to TARGET.
  function(irlog_embed target name)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFILES=${ARGN}" "-DOUTPUT=${output}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endfunction()
  return()
endif()

set(_entries "")
foreach(file IN LISTS FILES)
  get_filename_component(base "${file}" NAME)
  file(SIZE "${file}" size)
  file(READ "${file}" digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  string(APPEND _entries "      {\"${base}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <vector>

#include \"system/embedded.h\"

namespace irlog {
std::vector<EmbeddedFile> ${NAME}() {
  return {
${_entries}  };
}
}  // namespace irlog
")
