;; Pins: a chunk that is put in a buffer above the productions has the buffer's own name, and goes to memory as a copy.
(clear-all)
(define-model set-buffer-chunk-early
(sgp :esc t :mas 3 :ga 1)
(chunk-type note n about)
(set-buffer-chunk 'imaginal '(n 7))
(goal-focus (n 1))
(p link =goal> about nil =imaginal> ==> =goal> about =imaginal +retrieval> n 7 !output! (=imaginal))
)
