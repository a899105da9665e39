#pragma once

#include "kernel/declaration.hpp"
#include "kernel/time.hpp"

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace cogspan {

/// Reads the arguments of a command such as (add-text-to-exp-window nil "A" :x 10), in order. Each fault is
/// reported where it stands, and a stand-in is returned so that the rest are checked too.
class Arguments {
public:
    /// Some of ACT-R's commands are macros, whose arguments are taken as they are written.
    enum class Mode { evaluated, literal };

    Arguments(const Form& command, CompileContext& context, Mode mode = Mode::evaluated);

    bool empty() const { return rest_.empty(); }
    /// The next argument. `what` describes it for the message if there is none.
    std::optional<Form> next(std::string_view what);
    /// The next argument, unless it is missing or nil.
    std::optional<Form> optional();
    /// Passes over the argument that names the window.
    void skip_window();
    /// Takes all that remain as pairs of a keyword and a value.
    void read_keywords(std::initializer_list<std::string> allowed);
    /// Reports any that remain.
    void finish();
    /// After read_keywords(): the keyword's value, unless it is missing or nil.
    std::optional<Form> operator[](std::string_view keyword) const;

    double number(const std::optional<Form>& form, Range range, double otherwise = 0);
    int pixels(const std::optional<Form>& form, int otherwise = 0, Range range = {-most_pixels, most_pixels});
    /// From seconds.
    Time duration(const std::optional<Form>& form);
    std::string string(const std::optional<Form>& form, std::string otherwise = "");
    /// A name or a string, in lower case.
    std::string word(const std::optional<Form>& form, std::string otherwise = "");

    static constexpr int most_pixels = 1'000'000;

private:
    std::optional<Form> take();
    void expect(const Form& form, std::string_view what);

    const Form& command_;
    CompileContext& context_;
    Mode mode_;
    std::string name_;
    std::span<const Form> rest_;
    std::vector<std::pair<std::string, Form>> keywords_;
};

} // namespace cogspan
