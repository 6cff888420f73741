# Runs `checker` on a generated source tree in the directory `root`: once clean, then once for each violation.
cmake_minimum_required(VERSION 4.4)

function(write_source path)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
  file(WRITE ${root}/${path} "" ${lines})
endfunction()

# Sets `exit_code`, and `errors` to the checker's standard error without line wrapping.
function(run_checker)
  execute_process(COMMAND ${CMAKE_COMMAND} -Droot=${root} -P ${checker} RESULT_VARIABLE exit_code ERROR_VARIABLE errors)
  string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
  return(PROPAGATE exit_code errors)
endfunction()

# Adds `source` with an include of `header` to the clean tree, and expects the error "`source` `expected_error`".
function(expect_error source header expected_error)
  write_source(${source} ${header})
  run_checker()
  file(REMOVE ${root}/${source})
  string(FIND "${errors}" "${source} ${expected_error}" position)
  if(exit_code EQUAL 0 OR position EQUAL -1)
    message(SEND_ERROR "expected \"${source} ${expected_error}\", got exit code ${exit_code} and \"${errors}\"")
  endif()
endfunction()

function(expect_order_error source header)
  expect_error(${source} ${header} "includes ${header}, against the order")
endfunction()

file(REMOVE_RECURSE ${root})
write_source(core/data/matrix.h core/base/error.h)
write_source(ui/theme/palette.cpp ui/theme/palette.h core/study/study.h)
write_source(ui/widgets/labels.h ui/theme/palette.h)
write_source(ui/plot/axes.h ui/widgets/labels.h)
write_source(ui/shell/window/workbench.h ui/shell/jobs/job_runner.h ui/plot/axes.h)
write_source(ui/features/fit/fitting.cpp ui/features/fit/forms/fit_form.h ui/shell/window/workbench.h)
write_source(ui/features/fit/forms/fit_form.h ui/features/fit/fit_dialog.h)
write_source(ui/features/features.cpp ui/features/features.h ui/features/fit/fit_dialog.h)
write_source(ui/launch.cpp ui/launch.h ui/features/features.h)
write_source(app/main.cpp ui/launch.h)
run_checker()
if(NOT exit_code EQUAL 0)
  message(FATAL_ERROR "expected exit code 0 for the clean tree, got ${exit_code} and \"${errors}\"")
endif()

expect_order_error(core/base/invalid.h core/data/matrix.h)
expect_order_error(core/study/invalid.h ui/theme/palette.h)
expect_order_error(ui/theme/invalid.h ui/widgets/labels.h)
expect_order_error(ui/widgets/invalid.h ui/plot/axes.h)
expect_order_error(ui/plot/invalid.cpp ui/shell/window/workbench.h)
expect_order_error(ui/shell/window/invalid.cpp ui/features/fit/fit_dialog.h)
expect_order_error(ui/shell/window/invalid.cpp ui/features/features.h)
expect_order_error(ui/features/fit/invalid.cpp ui/features/features.h)
expect_order_error(ui/features/fit/invalid.cpp ui/launch.h)
expect_order_error(ui/invalid.cpp app/cli/command.h)
expect_order_error(app/invalid.cpp tests/support/test.h)

# Relative paths.
expect_order_error(ui/features/words/invalid.cpp ../fit/fit_dialog.h)
expect_order_error(ui/features/words/invalid.cpp ui/features/words/../fit/fit_dialog.h)

# Includes between features, also where one name is a prefix of the other.
foreach(feature IN ITEMS words fitting)
  expect_error(ui/features/${feature}/invalid.cpp ui/features/fit/fit_dialog.h
    "includes ui/features/fit/fit_dialog.h, but ui/features/${feature} must not depend on ui/features/fit")
endforeach()

# Directories that are no layer.
expect_error(core/unlisted/invalid.h core/base/error.h "is in no directory")
expect_error(ui/unlisted/invalid.h core/base/error.h "is in no directory")
