sparselens_library(eval NUMERIC KERNELS logistic_kernels.cpp PUBLIC sparselens_numeric sparselens_inspect PRIVATE Eigen3::Eigen)
