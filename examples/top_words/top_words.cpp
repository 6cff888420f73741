// Fits a sparse model to a file of vectors, and prints each dimension's top words. Usage: top_words VECTORS

#include <core/factor/fit.h>
#include <core/inspect/dimensions.h>
#include <core/io/read_vectors.h>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace sparselens;
    if (argc != 2)
        throw Error("usage: top_words VECTORS");

    const FitView view{readVectors(argv[1]).vectors, "text"};
    FitOptions options;
    options.dimensions = 100;
    const Model model = fit({&view, 1}, options).model;

    for (const Ranking& top : topWords(*model.codes, 8))
        std::cout << listWords(model.codes->words(), top, 8) << '\n';
} catch (const sparselens::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
