cogspan simulate models/paired-associates/paired-associates.json --subjects 50 --out results
