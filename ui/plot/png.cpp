#include "ui/plot/png.h"

#include "core/base/error.h"

#include <spng.h>

#include <memory>

namespace sparselens {

std::string makePng(const QImage& image) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> owner(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ctx* const png = owner.get();
    const auto require = [](int status) {
        if (status != SPNG_OK && status != SPNG_EOI)
            throw Error(std::string("the picture cannot be written as PNG: ") + spng_strerror(status));
    };
    spng_ihdr header{
        std::uint32_t(image.width()), std::uint32_t(image.height()), 8, SPNG_COLOR_TYPE_TRUECOLOR, 0, 0, 0};
    spng_phys perMetre{std::uint32_t(image.dotsPerMeterX()), std::uint32_t(image.dotsPerMeterY()), 1};
    require(spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1));
    require(spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_NONE));
    require(spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1));
    require(spng_set_ihdr(png, &header));
    require(spng_set_phys(png, &perMetre));
    require(spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
    for (int y = 0; y < image.height(); ++y) {
        const QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGB888);
        require(spng_encode_row(png, row.constBits(), 3 * std::size_t(image.width())));
    }
    std::size_t size = 0;
    int status = SPNG_OK;
    const std::unique_ptr<void, decltype(&std::free)> bytes(spng_get_png_buffer(png, &size, &status), std::free);
    require(status);
    return {static_cast<const char*>(bytes.get()), size};
}

} // namespace sparselens
