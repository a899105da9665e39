cogspan new my-project
cogspan simulate my-project/experiment.json --subjects 5 --out my-project/results
