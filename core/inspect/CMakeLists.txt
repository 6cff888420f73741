sparselens_library(inspect NUMERIC PUBLIC sparselens_data PRIVATE sparselens_numeric Eigen3::Eigen)
