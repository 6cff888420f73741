#pragma once

#include <array>
#include <memory>
#include <string>

class QApplication;

namespace sparselens {

/// Runs Qt without a display for this object's lifetime, unless it is already running. Construct it on the main thread.
class HeadlessQt {
public:
    HeadlessQt();
    ~HeadlessQt();

private:
    int argumentCount_ = 1;
    std::string name_ = "sparselens";
    std::array<char*, 2> arguments_{name_.data(), nullptr};
    std::unique_ptr<QApplication> application_;
};

} // namespace sparselens
