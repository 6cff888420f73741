sparselens_library(fca NUMERIC PUBLIC sparselens_data PRIVATE sparselens_inspect KERNELS mining/bit_miner.cpp)
