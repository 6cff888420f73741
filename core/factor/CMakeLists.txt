sparselens_library(factor NUMERIC KERNELS descent.cpp deflation.cpp slice_sweep.cpp PUBLIC sparselens_numeric PRIVATE Eigen3::Eigen)
