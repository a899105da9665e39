"""Counting on: nine short trials with sound and speech, each of which starts with a reset."""

from pathlib import Path

import actr

actr.load_act_r_model(str(Path(__file__).with_name("counting-model.lisp")))

NAMES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
said: list[str] = []

actr.add_command("counting-word", lambda _, word: said.append(word))
actr.monitor_command("output-speech", "counting-word")


def trial(digit: int) -> list[str]:
    actr.reset()
    said.clear()
    actr.install_device(["speech", "microphone"])
    actr.new_digit_sound(digit)
    actr.run(10)
    return said


def person() -> int:
    """The number of right answers."""
    return sum(trial(digit) == [name] for digit, name in enumerate(NAMES))
