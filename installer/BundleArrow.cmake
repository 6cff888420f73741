# Installs the libraries that Arrow loads from the conda environment arrow_prefix, with the terms of their packages.
# The C and C++ run times are the program's own.
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${arrow_prefix}/lib/libparquet.so RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
file(GLOB parquet ${arrow_prefix}/lib/libparquet.so.*)
list(GET parquet 0 parquet)
file(GLOB records ${arrow_prefix}/conda-meta/*.json)

foreach(library IN LISTS libraries parquet)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/${arrow_destination} FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
  cmake_path(GET library FILENAME name)
  list(APPEND names "\"lib/${name}\"")
endforeach()

foreach(record_file IN LISTS records)
  file(READ ${record_file} record)
  foreach(name IN LISTS names)
    string(FIND "${record}" "${name}" position)
    if(position GREATER -1)
      string(JSON package GET "${record}" name)
      string(JSON source GET "${record}" link source)
      if(EXISTS ${source}/info/licenses)
        file(INSTALL ${source}/info/licenses/ DESTINATION ${CMAKE_INSTALL_PREFIX}/${terms_destination}/conda-forge-${package}
          MESSAGE_NEVER)
      endif()
      break()
    endif()
  endforeach()
endforeach()
