#pragma once

#include <utility>

namespace cogspan {

/// Gives a variable a value for the length of a scope.
template <class T>
class Temporarily {
public:
    Temporarily(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    Temporarily(const Temporarily&) = delete;
    Temporarily& operator=(const Temporarily&) = delete;
    ~Temporarily() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

} // namespace cogspan
