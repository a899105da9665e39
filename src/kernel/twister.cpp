#include "kernel/twister.hpp"

#include "kernel/model.hpp"
#include "kernel/random.hpp"

#include <cmath>

namespace cogspan {
namespace {

/// The authors' way, from 2002, to spread a key of several words over the state.
struct TwoWordKey {
    using result_type = std::uint32_t;
    std::uint32_t words[2];

    template <class Iterator>
    void generate(Iterator state, Iterator end) const {
        const auto size = static_cast<std::uint32_t>(end - state);
        const auto folded = [&](std::uint32_t i) {
            return static_cast<std::uint32_t>(state[i - 1] ^ (state[i - 1] >> 30));
        };
        state[0] = 19650218;
        for (std::uint32_t i = 1; i < size; ++i) state[i] = 1812433253 * folded(i) + i;
        for (std::uint32_t step = 0; step < 2 * size - 1; ++step) {
            const std::uint32_t i = 1 + step % (size - 1);
            state[i] = step < size ? (state[i] ^ (folded(i) * 1664525)) + words[step % 2] + step % 2
                                   : (state[i] ^ (folded(i) * 1566083941)) - i;
            if (i == size - 1) state[0] = state[i];
        }
        state[0] = 0x80000000;
    }
};

} // namespace

Twister::Twister(const Model& model) : model_seed_(model.seed()) {
    const std::vector<std::string> words = model.parameters.words(":seed");
    if (!words.empty()) model_start_ = std::stoull(words[0]);
    if (words.size() > 1) model_skipped_ = std::stoull(words[1]);
}

void Twister::start(std::uint64_t seed) {
    // ACT-R counts the bits in single precision.
    if (static_cast<float>(std::log2(static_cast<double>(seed))) <= 32)
        return engine_.seed(static_cast<std::uint32_t>(seed));
    TwoWordKey key{{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)}};
    engine_.seed(key);
}

std::pair<std::uint64_t, std::uint64_t> Twister::place(std::uint64_t seed, std::uint64_t position) const {
    return seed == model_seed_ ? std::pair(model_start_, model_skipped_ + position)
                               : std::pair(seed, position);
}

std::uint32_t Twister::at(std::uint64_t seed, std::uint64_t position) {
    if (seed != seed_ || position != position_) {
        const auto [first, skipped] = place(seed, position);
        start(first);
        engine_.discard(skipped);
        seed_ = seed;
    }
    position_ = position + 1;
    return static_cast<std::uint32_t>(engine_());
}

std::uint32_t Random::twist() { return twister_->at(seed(), twists_++); }

float Random::twisted_logistic(float s) {
    const float p = std::clamp(static_cast<float>(uniform()), least_p, 1 - least_p);
    return s * static_cast<float>(std::log(static_cast<double>((1 - p) / p)));
}

} // namespace cogspan
