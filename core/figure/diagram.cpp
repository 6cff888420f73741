#include "core/figure/diagram.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace sparselens {
namespace {

constexpr double longestWordEms = 16;

/// The width of the character that a UTF-8 byte starts, or 0.
double getByteWidthInEms(unsigned char byte) {
    // Helvetica's advances from the space to the tilde, in hundredths.
    constexpr std::array<std::uint8_t, 95> advances{
        28, 28, 36, 56, 56, 89, 67, 22, 33,  33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
        56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
        67, 78, 72, 67, 61, 72, 67, 94, 67,  67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
        56, 22, 22, 50, 22, 83, 56, 56, 56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};
    if (byte >= ' ' && byte <= '~')
        return advances[byte - ' '] / 100.0;
    if (byte >= 0x80 && byte < 0xc0)
        return 0;
    return byte < 0xe0 ? 0.62 : byte < 0xf0 ? 1 : 1.25;
}

std::string shortenWord(std::string_view word) {
    double width = 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
        width += getByteWidthInEms(word[i]);
        if (width > longestWordEms)
            return std::string(word.substr(0, i)) + "…";
    }
    return std::string(word);
}

} // namespace

double computeWidthInEms(std::string_view text) {
    double width = 0;
    for (const char byte : text)
        width += getByteWidthInEms(byte);
    return width;
}

DiagramLabel wrapLabel(std::string_view text, double width) {
    const std::string valid = sanitizeUtf8(text);
    DiagramLabel label;
    for (std::size_t start = 0; start < valid.size();) {
        const std::size_t end = std::min(valid.find_first_of(" \t\r\n", start), valid.size());
        const std::string word = shortenWord(std::string_view(valid).substr(start, end - start));
        start = end + 1;
        if (word.empty())
            continue;
        if (!label.lines.empty() && computeWidthInEms(label.lines.back() + ' ' + word) <= width)
            label.lines.back() += ' ' + word;
        else
            label.lines.push_back(word);
        label.width = std::max(label.width, computeWidthInEms(label.lines.back()) + 2 * DiagramLabel::padding);
    }
    return label;
}

DiagramBox DiagramBox::getUnion(const DiagramBox& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
}

DiagramBox DiagramNode::getBoxAbove(std::size_t label) const {
    double top = y - radius;
    for (std::size_t i = label; i < above.size(); ++i)
        top -= above[i].getHeight() + DiagramLabel::gap;
    return {x - above[label].width / 2, top, x + above[label].width / 2, top + above[label].getHeight()};
}

DiagramBox DiagramNode::getBoxBelow() const {
    const double top = y + radius + DiagramLabel::gap;
    return {x - below.width / 2, top, x + below.width / 2, top + below.getHeight()};
}

DiagramBox DiagramNode::getBounds() const {
    DiagramBox box = DiagramBox{x - radius, y - radius, x + radius, y + radius}.getUnion(getBoxBelow());
    for (std::size_t label = 0; label < above.size(); ++label)
        box = box.getUnion(getBoxAbove(label));
    return box;
}

DiagramBox OrderDiagram::getBounds() const {
    constexpr double margin = 0.4;
    DiagramBox box = nodes.empty() ? DiagramBox() : nodes.front().getBounds();
    for (const DiagramNode& node : nodes)
        box = box.getUnion(node.getBounds());
    return {box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

} // namespace sparselens
