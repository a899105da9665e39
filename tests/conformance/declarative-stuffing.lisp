;; Pins: the most active chunk comes to an empty retrieval buffer unasked.
(clear-all)
(define-model declarative-stuffing
(sgp :esc t :bll 0.5 :lf 0.2 :rt -2 :dat 0.3 :declarative-stuffing 0.7)
(chunk-type fact n)
(add-dm (old isa fact n 1) (recent isa fact n 2))
(set-base-levels (old 3 -50) (recent 1 -1))
(p notice =retrieval> n =n ?retrieval> buffer unrequested ==> !output! (=n) +retrieval> n 1)
(p drop =retrieval> ?retrieval> buffer requested ==>)
)
