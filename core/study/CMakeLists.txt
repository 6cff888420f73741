sparselens_library(study PUBLIC sparselens_project PRIVATE tomlplusplus::tomlplusplus)
