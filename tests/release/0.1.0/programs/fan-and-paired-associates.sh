cogspan simulate models/fan/fan.json --out fan
cogspan simulate models/fan/hebbian.json --out fan-hebbian
cogspan simulate models/paired-associates/paired-associates.json --out pairs
