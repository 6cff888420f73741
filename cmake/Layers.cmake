# The directories of the product, lowest first. A file may include only its own directory and earlier ones.
# A file belongs to the first entry that matches it. "DIRECTORY/*" makes each subdirectory a layer that may include
# none of the others, and "DIRECTORY/." matches only the files directly in DIRECTORY.
set(SPARSELENS_CORE_LAYERS
  base data numeric io factor transform inspect eval fca hypernym figure schema steps project study)
list(TRANSFORM SPARSELENS_CORE_LAYERS PREPEND core/ OUTPUT_VARIABLE SPARSELENS_LAYERS)
list(APPEND SPARSELENS_LAYERS ui/theme ui/widgets ui/plot ui/shell ui/features/* ui/features/. ui/. app)
