;; Pins: with a :seed, each kind of noise is drawn as ACT-R draws it.
(clear-all)
(define-model seeded-noise
(sgp :seed (2718281828459 40) :esc t :ans 0.4 :pas 0.2 :egs 1 :er t :lf 0.2 :rt -1 :randomize-time t :vpft t)
(chunk-type fact kind key)
(install-device '("motor" "keyboard"))
(add-dm (a isa fact kind 1 key "a") (b isa fact kind 1 key "p") (c isa fact kind 1 key "k"))
(p ask ?retrieval> state free - buffer full ==> +retrieval> kind 1)
(p press =retrieval> key =k ?manual> state free ==> +manual> cmd press-key key =k)
(p draw =retrieval> ==> !bind! =n (act-r-random 100) !bind! =x (act-r-noise 0.5) !output! (=n =x))
)
