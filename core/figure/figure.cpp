#include "core/figure/figure.h"

#include <algorithm>

namespace sparselens {

void groupBars(Figure& figure) {
    std::vector<Bars*> group;
    for (Layer& layer : figure.layers) {
        if (auto* bars = std::get_if<Bars>(&layer))
            group.push_back(bars);
    }
    constexpr double groupWidth = 0.8;
    for (std::size_t i = 0; i < group.size(); ++i) {
        const double index = groupWidth / double(group.size());
        group[i]->width = 0.88 * index;
        group[i]->offset = (double(i) + 0.5) * index - groupWidth / 2;
    }
}

void shareValueAxis(Figure& figure) {
    double minValue = 0;
    double maxValue = 0;
    for (const Figure& panel : figure.panels) {
        for (const Layer& layer : panel.layers) {
            const auto* bars = std::get_if<Bars>(&layer);
            if (!bars || bars->horizontal)
                return;
            for (std::size_t i = 0; i < bars->lengths.size(); ++i) {
                const double length = bars->lengths[i];
                const auto [low, high] = bars->intervals.empty() ? std::pair(length, length) : bars->intervals[i];
                minValue = std::min(minValue, low);
                maxValue = std::max(maxValue, high);
            }
        }
    }
    for (Figure& panel : figure.panels) {
        panel.y.from = 1.04 * minValue;
        panel.y.to = maxValue > minValue ? 1.04 * maxValue : 1;
    }
}

std::vector<Category> makeNamedCategories(std::span<const std::string> labels) {
    std::vector<Category> categories;
    for (const std::string& label : labels)
        categories.push_back({label});
    return categories;
}

} // namespace sparselens
