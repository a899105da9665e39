;; Pins: the name of a chunk that was set above the productions follows it when it merges.
(clear-all)
(define-model set-buffer-chunk-merges
(chunk-type fact n about)
(add-dm (known isa fact n 1))
(set-buffer-chunk 'imaginal 'known)
(goal-focus (n 1))
(p link =goal> about nil =imaginal> ==> =goal> about =imaginal)
(p tell =goal> about =it ==> -goal> !output! (=it))
)
