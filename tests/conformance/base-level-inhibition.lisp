;; Pins: a chunk that has just been used loses to the others for a while.
(clear-all)
(require-extra "base-level-inhibition")
(define-model base-level-inhibition
(sgp :esc t :bll 0.5 :ol nil :inhibition-scale 2 :inhibition-decay 1.5 :lf 0.2 :rt -9 :dat 0.15)
(chunk-type fact kind n)
(add-dm (a isa fact kind 1 n 1) (b isa fact kind 1 n 2) (c isa fact kind 1 n 3))
(set-base-levels (a 5 -30) (b 3 -40) (c 2 -50))
(p ask ?retrieval> state free buffer empty ==> +retrieval> kind 1)
(p use =retrieval> ==>)
)
