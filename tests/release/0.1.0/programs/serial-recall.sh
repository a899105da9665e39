cogspan simulate models/serial-recall/thomson2013.json --out thomson
cogspan simulate models/serial-recall/farrell2004.json --subjects 30 --out farrell \
    --model models/serial-recall/associative.lisp --model models/serial-recall/positional.lisp
