sparselens_library(data NUMERIC PUBLIC sparselens_base PRIVATE Eigen3::Eigen)
