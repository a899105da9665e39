cogspan sweep models/serial-recall/thomson2013.json --out sweep --subjects 1 \
    --vary :ans=0.1:0.4:0.1 --vary :rt=4.2,4.6,5
cogspan simulate models/serial-recall/thomson2013.json --set :ans=0.3 --subjects 10 --seed 2 --out known
cogspan fit models/serial-recall/thomson2013.json --free :ans=0.05:0.6 --human known/trials.csv \
    --subjects 1 --evaluations 45 --out fit
cogspan simulate models/serial-recall/thomson2013.json --parameters fit/fit.json --subjects 5 --out fitted
cogspan sweep models/conditioning/blocking.txt --learner rescorla-wagner --vary beta=0.1:0.5:0.1 --out blocking
