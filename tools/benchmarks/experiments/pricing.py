"""Pricing 50 houses from remembered ones. Each retrieval calls the driver twice for every house in memory."""

from pathlib import Path

import actr

guesses: list[int] = []

actr.add_command("pricing-similarity", lambda wanted, held: abs(wanted - held) / -16)
actr.add_command("pricing-guess", guesses.append)
actr.load_act_r_model(str(Path(__file__).with_name("pricing-model.lisp")))


def trial() -> int:
    rooms: int = 1 + actr.random(8)
    age: int = actr.random(16)
    price = 50 + 20 * rooms - 3 * age
    actr.mod_focus("step", "ask", "rooms", rooms, "age", age)
    actr.run_full_time(2)
    actr.mod_focus("step", "learn", "price", price)
    actr.run_full_time(2)
    return abs(price - guesses.pop())


def person() -> int:
    """The sum of the errors."""
    actr.reset()
    actr.run_full_time(1)
    return sum(trial() for _ in range(50))
