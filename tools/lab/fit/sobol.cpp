#include "lab/fit/sobol.hpp"

#include <boost/random/sobol.hpp>

namespace cogspan {

struct Sobol::Engine : boost::random::sobol {
    using boost::random::sobol::sobol;
};

Sobol::Sobol(std::size_t dimensions) : engine_(std::make_shared<Engine>(dimensions)) {}

std::vector<double> Sobol::point(std::uint64_t index) const {
    Engine engine = *engine_;
    engine.seed(index);
    std::vector<double> coordinates(engine.dimension());
    for (double& coordinate : coordinates) coordinate = static_cast<double>(engine()) * 0x1p-64;
    return coordinates;
}

} // namespace cogspan
