#pragma once

#include "language/file_compiler.hpp"

#include <memory>

namespace cogspan {

/// The commands of a file that act on a person, such as goal-focus. They are carried out after every reset.
class SetupCommands {
public:
    explicit SetupCommands(FileCompiler& compiler) : compiler_(compiler) {}

    void add(const Form& form, CommandName name);
    /// Tries the model's set-up on a person of its own, so that its faults are reported with all the others.
    void rehearse(const std::shared_ptr<Model>& model, Diagnostics& diagnostics) const;

private:
    std::optional<Expression> compile(const Form& form, CommandName name);
    std::optional<Form> argument(const Form& form, CommandName name, std::string_view parameter);
    void note_action(const Expression& call, const Form& action);

    FileCompiler& compiler_;
    std::map<std::size_t, std::uint32_t> offsets_; ///< by step of Model::setup
    std::vector<Expression> scheduled_;            ///< the commands that those put off until later
};

} // namespace cogspan
