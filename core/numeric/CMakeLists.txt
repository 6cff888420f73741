sparselens_library(numeric NUMERIC KERNELS dense_kernels.cpp products.cpp screening.cpp PUBLIC sparselens_data PRIVATE Eigen3::Eigen)
